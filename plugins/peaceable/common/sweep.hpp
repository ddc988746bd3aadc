// Tries every shape near the ideal one, likeliest first.
//
// The loss of queens is quadratic in the distance from the ideal, whatever n is, so one small
// neighbourhood serves every board. Its 7^5 frames are taken in rings around the ideal. Each costs
// O(n) to measure, and then one sum for each choice of seams that could still win.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <optional>
#include <truce/solver.hpp>
#include <vector>

#include "profile.hpp"
#include "shape.hpp"

namespace truce::blobs {

class Sweep {
 public:
  /// With `crack_depth` above 0, every shape has a crack, at most that far from the middle seam.
  Sweep(int n, int crack_depth, Host host)
      : n_(n), crack_depth_(crack_depth), host_(host), ideal_(Shape::ideal(n)), profile_(n) {}

  void run() {
    bool going = true;
    for (int ring = 0; going && ring <= kFrameReach * kFrameSize; ++ring) {
      going = try_ring({}, 0, ring);
    }
    submit_best();
    host_.report("frames", frames_);
  }

 private:
  static constexpr int kFrameSize = 5;
  static constexpr int kFrameReach = 3;
  static constexpr int kSeamReach = 7;
  /// Drawing and submitting this many squares takes about as long as trying a frame.
  static constexpr int kSquaresPerFrame = 512;

  using Offsets = std::array<int, kFrameSize>;

  /// A place for one seam, and what it adds to the armies.
  struct Choice {
    int line;
    std::optional<int> crack;
    ArmySizes share;
  };

  /// Tries every split of `distance` among the offsets from `index` on. Returns false to stop.
  bool try_ring(Offsets offsets, int index, int distance) {
    if (index == kFrameSize) {
      if (distance == 0) try_frame(offsets);
      return distance != 0 || host_.keep_going();
    }
    const int reach = std::min(kFrameReach, distance);
    for (offsets[index] = -reach; offsets[index] <= reach; ++offsets[index]) {
      if (!try_ring(offsets, index + 1, distance - std::abs(offsets[index]))) return false;
    }
    return true;
  }

  void try_frame(const Offsets& offsets) {
    const auto [h, a, b, c, d] = ideal_.frame;
    const Frame frame{h + offsets[0], a + offsets[1], b + offsets[2], c + offsets[3],
                      d + offsets[4]};
    if (!frame.fits(n_)) return;
    profile_.measure(frame);
    try_seams(frame);
    // Submitting a large board is slow, so wait until the search has done as much work.
    if ((++frames_ - submitted_at_) * kSquaresPerFrame >= n_ * n_) submit_best();
  }

  void try_seams(const Frame& frame) {
    const int most_first = list_choices(0);
    list_choices(1);
    const int most_last = list_choices(2);
    const auto hopeless = [&](int queens) { return queens < 2 * (best_value_ + 1); };

    for (const Choice& middle : choices_[1]) {
      if (hopeless(most_first + middle.share.total() + most_last)) continue;
      for (const Choice& first : choices_[0]) {
        const ArmySizes so_far = first.share + middle.share;
        if (first.line > middle.line || hopeless(so_far.total() + most_last)) continue;
        for (const Choice& last : choices_[2]) {
          const int value = (so_far + last.share).value();
          if (value <= best_value_ || last.line <= middle.crack.value_or(middle.line)) continue;
          best_value_ = value;
          unsubmitted_ = {frame, {first.line, middle.line, last.line}, middle.crack};
        }
      }
    }
  }

  /// Lists the places for a seam, and returns the most that one adds to the two armies together.
  int list_choices(int seam) {
    std::vector<Choice>& choices = choices_[seam];
    choices.clear();
    int most = std::numeric_limits<int>::min();
    for (int offset = -kSeamReach; offset <= kSeamReach; ++offset) {
      const int line = ideal_.seams[seam] + offset;
      const ArmySizes share = profile_.share(seam, line);
      most = std::max(most, share.total());
      if (seam != 1 || crack_depth_ == 0) {
        choices.push_back({line, std::nullopt, share});
      } else if (profile_.on(line).white > 0) {  // a crack needs queens on it and beyond it
        for (int crack = line + 1; crack <= line + crack_depth_; ++crack) {
          const auto [lost, gained] = profile_.on(crack);
          if (gained > 0) choices.push_back({line, crack, share + ArmySizes{-lost, gained}});
        }
      }
    }
    return most;
  }

  void submit_best() {
    if (!unsubmitted_) return;
    host_.submit(unsubmitted_->labelling(n_).board());
    unsubmitted_.reset();
    submitted_at_ = frames_;
  }

  int n_;
  int crack_depth_;
  Host host_;
  Shape ideal_;
  Profile profile_;
  std::array<std::vector<Choice>, 3> choices_;
  std::optional<Shape> unsubmitted_;
  int best_value_ = 0;
  int frames_ = 0;
  int submitted_at_ = 0;
};

}  // namespace truce::blobs
