// Find the pairs whose four quadrant entries add up to the excess needed, and bound those tighter.
//
// Once the columns are chosen, the top and the bottom of the board are independent bands, and one
// of them must supply half of the excess. Maxima over the row patterns dismiss most columns at
// once. Each band pattern that is still suspect is levelled across its middle seam, which nearly
// always clears it together with all its partners. What survives is levelled on the whole board.
#include "sieve.hpp"

#include <cstdlib>
#include <utility>

#include "table.hpp"

namespace exact {
namespace {

/// Weights, near the largest allowed, under which the two armies' candidates best cancel.
ByArmy balanced_weights(ByArmy candidates) {
  const auto imbalance = [&](ByArmy weights) {
    return std::abs(weights.white * candidates.white - weights.black * candidates.black);
  };
  ByArmy best{kMaxWeight, 0};
  for (int total = kMaxWeight; total > kMaxWeight * 7 / 8; --total) {
    const int white = total * candidates.black / (candidates.white + candidates.black);
    const ByArmy weights{white, total - white};
    if (imbalance(weights) < imbalance(best)) best = weights;
  }
  return best;
}

/// Buffers pairs until there are enough to fill a vector, and then levels them in one region.
class Queue {
 public:
  Queue(int n, Lines region, int passes) : split_(n, region), passes_(passes) {}

  /// Adds a pair whose excess here must reach `needed`, and returns whether the queue is full.
  bool push(const Choice& choice, int needed) {
    choices_[size_] = choice;
    needed_[size_] = static_cast<Lane>(needed);
    return ++size_ == kLanes;
  }

  /// Empties the queue, calling `keep(choice, excess)` for each pair that may have what it needs.
  void drain(const Seams& seams, auto keep) {
    const int size = std::exchange(size_, 0);
    if (size == 0) return;
    std::fill(choices_.begin() + size, choices_.end(), choices_.front());
    const Lanes needed = gather([&](int i) { return i < size ? needed_[i] : kMaxExcess + 1; });
    seams.load(split_, choices_);
    Lanes excess{};
    for (int pass = 0; pass < passes_; ++pass) {
      split_.level();
      excess = split_.excess(in_every_lane(kMaxExcess));
      if (largest(excess - needed) < 0) return;
    }
    for_each_reaching(excess - needed, 0, [&](int lane) { keep(choices_[lane], excess[lane]); });
  }

 private:
  Split<Lanes> split_;
  int passes_;
  int size_ = 0;
  Choices choices_{};
  std::array<Lane, kLanes> needed_{};
};

/// The top or the bottom of the board: two quadrants with the same rows.
struct Band {
  static constexpr int kPasses = 3;

  Band(int n, Half rows)
      : left(n, rows, kLeft),
        right(n, rows, kRight),
        suspects(n, lines_of(n, rows) | cols_between(0, n), kPasses),
        half(rows) {}

  /// With the columns of `choice`, no row pattern has a larger excess than this.
  int peak(const Choice& choice) const {
    Lanes most{};
    const Lanes* other = right.peaks(choice[kRight]).data();
    for (const Lanes peaks : left.peaks(choice[kLeft])) most = greater(most, peaks + *other++);
    return largest(most);
  }

  /// Visits `choice` with each row pattern that gives the band an excess of at least `least`.
  void for_each_pattern(const Seams& seams, Choice choice, int least, auto visit) const {
    const int count = seams.pattern_count(half);
    const int l = choice[kLeft];
    const int r = choice[kRight];
    const auto scan = [&](int group) {
      if (group * kLanes >= count) return;
      for_each_reaching(left.entries(group, l) + right.entries(group, r), least, [&](int lane) {
        choice[half] = group * kLanes + lane;
        if (choice[half] < count) visit(choice);
      });
    };
    for (int i = 0; i < std::ssize(left.peaks(l)); ++i) {
      const Lanes peaks = left.peaks(l)[i] + right.peaks(r)[i];
      for_each_reaching(peaks, least, [&](int lane) { scan(i * kLanes + lane); });
    }
  }

  Table left;
  Table right;
  Queue suspects;
  Half half;
};

class QuadrantSieve final : public Sieve {
 public:
  QuadrantSieve(int n, Checkpoint checkpoint)
      : seams_(n),
        bands_{Band(n, kTop), Band(n, kBottom)},
        survivors_(n, whole_board(n), kSurvivorPasses),
        checkpoint_(std::move(checkpoint)),
        n_(n) {}

  void sift(const Patterns& patterns, int target, const Visit& visit) override {
    const ByArmy room = candidates(n_, pair_of(patterns, {}));
    if (std::min(room.white, room.black) < target) return;

    const ByArmy weights = balanced_weights(room);
    needed_ = std::clamp(excess_needed(target, weights, room), 0, kMaxExcess);
    visit_ = &visit;
    seams_.prepare(patterns, weights, checkpoint_);
    for (Band& band : bands_) {
      band.left.fill(seams_, needed_, checkpoint_);
      band.right.fill(seams_, needed_, checkpoint_);
    }
    scan_columns();
    for (Band& band : bands_) level_suspects(band);
    level_survivors();
  }

 private:
  static constexpr int kSurvivorPasses = 12;

  void scan_columns() {
    const auto& [top, bottom] = bands_;
    std::vector<int> right_summits(seams_.pattern_count(kRight));
    for (int r = 0; int& sum : right_summits) {
      sum = top.right.summit(r) + bottom.right.summit(r);
      ++r;
    }
    for (int l = 0; l < seams_.pattern_count(kLeft); ++l) {
      checkpoint_();
      const int lacking = needed_ - top.left.summit(l) - bottom.left.summit(l);
      for (int r = 0; r < std::ssize(right_summits); ++r) {
        if (right_summits[r] >= lacking) find_suspects({0, 0, l, r});
      }
    }
  }

  void find_suspects(const Choice& cols) {
    const std::array peaks = {bands_[kTop].peak(cols), bands_[kBottom].peak(cols)};
    for (Band& band : bands_) {
      const int lacking = std::max(0, needed_ - peaks[opposite(band.half)]);
      const int least = std::max(lacking, needed_ / 2);
      if (peaks[band.half] < least) continue;
      band.for_each_pattern(seams_, cols, least, [&](const Choice& suspect) {
        if (band.suspects.push(suspect, lacking)) level_suspects(band);
      });
    }
  }

  void level_suspects(Band& band) {
    checkpoint_();
    const Band& other = bands_[opposite(band.half)];
    band.suspects.drain(seams_, [&](const Choice& suspect, int excess) {
      other.for_each_pattern(seams_, suspect, needed_ - excess, [&](const Choice& choice) {
        if (survivors_.push(choice, needed_)) level_survivors();
      });
    });
  }

  void level_survivors() {
    checkpoint_();
    survivors_.drain(seams_, [&](const Choice& choice, int) { (*visit_)(seams_.pair(choice)); });
  }

  Seams seams_;
  std::array<Band, 2> bands_;
  Queue survivors_;
  Checkpoint checkpoint_;
  const Visit* visit_ = nullptr;
  int n_;
  int needed_ = 0;
};

}  // namespace

template <>
std::unique_ptr<Sieve> make_sieve<truce::kVectorBits>(int n, const Checkpoint& checkpoint) {
  return std::make_unique<QuadrantSieve>(n, checkpoint);
}

}  // namespace exact
