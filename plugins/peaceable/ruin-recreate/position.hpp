// A labelling of lines, with the effect of flipping each line kept up to date.
//
// Each line keeps the queens that either army would have on it, given the lines that cross it. So
// evaluating a flip costs O(1), and making it O(n).
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <truce/army_sizes.hpp>
#include <truce/labelling.hpp>
#include <vector>

namespace truce::ruin {

/// The rows, then the columns, the diagonals and the anti-diagonals, numbered from 0 to 6n - 3.
using Line = int;

class Position {
 public:
  /// Gives every line to White.
  explicit Position(int n) : n_(n), armies_{n * n, 0}, labels_(lines(), kWhite), room_(lines()) {
    for (Line line = 0; line < lines(); ++line) room_[line].white = walk(line).length;
  }

  explicit Position(const Labelling& labels) : Position(labels.n) {
    Line line = 0;
    for (const auto* family :
         {&labels.rows, &labels.cols, &labels.diagonals, &labels.anti_diagonals}) {
      for (const Army label : *family) {
        if (label != kWhite) flip(line);
        ++line;
      }
    }
  }

  [[nodiscard]] int size() const { return n_; }
  [[nodiscard]] int lines() const { return (6 * n_) - 2; }
  [[nodiscard]] ArmySizes armies() const { return armies_; }

  [[nodiscard]] std::array<Line, 4> lines_through(int row, int col) const {
    return {row, n_ + col, (3 * n_) - 1 + col - row, (4 * n_) - 1 + row + col};
  }

  [[nodiscard]] bool holds_queen(int row, int col) const {
    int black = 0;
    for (const Line line : lines_through(row, col)) black += labels_[line];
    return black % 4 == 0;
  }

  [[nodiscard]] int queens_on(Line line) const {
    return labels_[line] == kWhite ? room_[line].white : room_[line].black;
  }

  [[nodiscard]] ArmySizes armies_after_flip(Line line) const {
    const int sign = labels_[line] == kWhite ? 1 : -1;
    return armies_ + ArmySizes{-sign * room_[line].white, sign * room_[line].black};
  }

  void flip(Line line) {
    armies_ = armies_after_flip(line);
    const int sign = labels_[line] == kWhite ? 1 : -1;
    labels_[line] ^= 1;

    // A crossing line gains or loses a square where the other two agree.
    const std::array<ArmySizes, 3> by_black_lines = {{{-sign, 0}, {0, 0}, {0, sign}}};
    const auto [length, first, step] = walk(line);
    auto [x, y, z] = first;
    for (int i = 0; i < length; ++i, x += step[0], y += step[1], z += step[2]) {
      room_[x] += by_black_lines[labels_[y] + labels_[z]];
      room_[y] += by_black_lines[labels_[x] + labels_[z]];
      room_[z] += by_black_lines[labels_[x] + labels_[y]];
    }
  }

  [[nodiscard]] Labelling labelling() const {
    Labelling result(n_);
    auto next = labels_.begin();
    for (auto* family : {&result.rows, &result.cols, &result.diagonals, &result.anti_diagonals}) {
      for (Army& label : *family) label = *next++;
    }
    return result;
  }

 private:
  /// The three other lines through the first square of a line, and how they change along it.
  struct Walk {
    int length;
    std::array<Line, 3> first;
    std::array<int, 3> step;
  };

  [[nodiscard]] Walk walk(Line line) const {
    if (line < n_) {
      const auto [row, col, diagonal, anti] = lines_through(line, 0);
      return {n_, {col, diagonal, anti}, {1, 1, 1}};
    }
    if (line < 2 * n_) {
      const auto [row, col, diagonal, anti] = lines_through(0, line - n_);
      return {n_, {row, diagonal, anti}, {1, -1, 1}};
    }
    if (line < (4 * n_) - 1) {
      const int offset = line - ((3 * n_) - 1);
      const auto [row, col, diagonal, anti] =
          lines_through(std::max(-offset, 0), std::max(offset, 0));
      return {n_ - std::abs(offset), {row, col, anti}, {1, 1, 2}};
    }
    const int offset = line - ((5 * n_) - 2);
    const auto [row, col, diagonal, anti] =
        lines_through(std::max(offset, 0), n_ - 1 + std::min(offset, 0));
    return {n_ - std::abs(offset), {row, col, diagonal}, {1, -1, -2}};
  }

  int n_;
  ArmySizes armies_;
  std::vector<Army> labels_;
  std::vector<ArmySizes> room_;
};

}  // namespace truce::ruin
