// Counts the armies of a shape without drawing it.
//
// A frame's blocks cross each anti-diagonal in runs whose ends are known, so running totals over
// the anti-diagonals cost O(n). After that, any choice of seams is counted in O(1).
#pragma once

#include <algorithm>
#include <cstdint>
#include <truce/army_sizes.hpp>
#include <vector>

#include "shape.hpp"

namespace truce::blobs {

class Profile {
 public:
  /// Up to here, coordinates fit the 16-bit lanes in which the compiler counts runs.
  static constexpr int kMaxSize = 4096;

  explicit Profile(int n) : n_(n), white_((2 * n) - 1), black_((2 * n) - 1), before_(2 * n) {}

  /// Computes the totals for a frame, which must fit the board.
  void measure(const Frame frame) {
    const int n = n_;
    const auto lines = static_cast<Short>((2 * n) - 1);
    for (Short line = 0; line < lines; ++line) {
      // Going down an anti-diagonal, the diagonals are white above this row and black from it on.
      const Short turn = static_cast<Short>(line - frame.d + 2) >> 1;
      const auto run = [line](Short top, Short bottom, int left, int right) {
        const Short begin = std::max<Short>(top, line + 1 - right);
        const Short end = std::min<Short>(bottom, line + 1 - left);
        return std::max<Short>(0, end - begin);
      };
      const Short white_end = std::min<Short>(frame.h, turn);
      const Short black_begin = std::max<Short>(frame.h, turn);
      white_[line] = run(0, white_end, frame.a, frame.b) + run(0, white_end, frame.c, n);
      black_[line] = run(black_begin, n, 0, frame.a) + run(black_begin, n, frame.b, frame.c);
    }
    ArmySizes sum;
    for (int line = 0; line < lines; ++line) {
      before_[line + 1] = sum = sum + ArmySizes{white_[line], black_[line]};
    }
  }

  /// What placing seam 0, 1 or 2 at an anti-diagonal adds to the armies. With the seams in order,
  /// the three shares sum to the armies of an uncracked shape.
  [[nodiscard]] ArmySizes share(int seam, int line) const {
    const auto [white, black] = before(line);
    if (seam == 1) return {-white, black};
    return {white, (seam == 2 ? before_.back().black : 0) - black};
  }

  /// The queens that each army would have on an anti-diagonal, if given it.
  [[nodiscard]] ArmySizes on(int line) const { return before(line + 1) - before(line); }

 private:
  using Short = std::int16_t;

  [[nodiscard]] ArmySizes before(int line) const {
    return before_[std::clamp(line, 0, (2 * n_) - 1)];
  }

  int n_;
  std::vector<Short> white_;
  std::vector<Short> black_;
  std::vector<ArmySizes> before_;
};

}  // namespace truce::blobs
