// The transfers come from an average board, on which a line is as white as it is on average over
// the choices of its side. We level that board, give one side each of its choices in turn, and
// level that side again. The transfer then leaves each part of a diagonal its share of the sum.
#include "hints.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace truce::bounds {
namespace {

using Reals = PerLane<float>;

class AverageBoard {
 public:
  AverageBoard(const Sides& sides, int p) : n_(sides[kBottom].span.end), p_(p), squares_(n_ * n_) {
    for (const int side : {kTop, kBottom, kLeft, kRight}) {
      const Side& s = sides[side];
      for (int line = s.span.begin; line < s.span.end; ++line) {
        const float white = std::ranges::count_if(s.choices, [&](Lines c) { return has(c, line); });
        whiteness(side, line).fill(white / s.choices.size());
      }
    }
    level({0, n_}, {0, n_}, 10);
  }

  Reals& whiteness(int side, int line) { return side < kLeft ? rows_[line] : columns_[line]; }

  TRUCE_VECTORISED void level(Span rows, Span columns, int sweeps) {
    for (int sweep = 0; sweep < sweeps; ++sweep)
      for (int row = rows.begin; row < rows.end; ++row)
        for (int column = columns.begin; column < columns.end; ++column) level_square(row, column);
  }

  /// What the squares of a rectangle put on each diagonal, beyond their share of its sum.
  TRUCE_VECTORISED std::array<Reals, kDiagonals> surplus(Span rows, Span columns) const {
    std::array<Reals, kDiagonals> held{};
    const auto count = [&](int d, const Reals& part, float length) {
      TRUCE_INDEPENDENT_LANES
      for (int k = 0; k < kLanes; ++k) held[d][k] += part[k] - sums_[d][k] * (1 / length);
    };
    for (int row = rows.begin; row < rows.end; ++row) {
      for (int column = columns.begin; column < columns.end; ++column) {
        const Square& square = squares_[row * n_ + column];
        count(falling(row, column), square.down, n_ - std::abs(row - column));
        count(rising(row, column), square.up, n_ - std::abs(row + column + 1 - n_));
      }
    }
    return held;
  }

 private:
  struct Square {
    Reals down, up;
  };

  void level_square(int row, int column) {
    Square& square = squares_[row * n_ + column];
    Reals& down = sums_[falling(row, column)];
    Reals& up = sums_[rising(row, column)];
    const float p = p_;
    TRUCE_INDEPENDENT_LANES
    for (int k = 0; k < kLanes; ++k) {
      const float most = p * rows_[row][k] * columns_[column][k];
      const float least = (p - kScale) * (1 - rows_[row][k]) * (1 - columns_[column][k]);
      const float others_down = down[k] - square.down[k];
      const float others_up = up[k] - square.up[k];
      const float part =
          std::min(std::max((most + least + others_up - others_down) / 2, least), most);
      square.down[k] = part;
      square.up[k] = most + least - part;
      down[k] = others_down + part;
      up[k] = others_up + most + least - part;
    }
  }

  int n_;
  int p_;
  std::vector<Square> squares_;
  std::array<Reals, kLargestBoard> rows_{}, columns_{};
  std::array<Reals, kDiagonals> sums_{};
};

std::vector<Transfer> guess_transfers(AverageBoard board, const Sides& sides, int side) {
  const auto& [span, choices] = sides[side];
  const Span all{0, sides[kBottom].span.end};
  const bool of_rows = side < kLeft;
  const int size = choices.size();
  std::vector<Transfer> transfers(size);
  for (int first = 0; first < size; first += kLanes) {
    const int lanes = std::min(kLanes, size - first);
    for (int line = span.begin; line < span.end; ++line)
      for (int k = 0; k < lanes; ++k)
        board.whiteness(side, line)[k] = has(choices[first + k], line);
    board.level(of_rows ? span : all, of_rows ? all : span, 6);
    const auto amounts =
        board.surplus(of_rows ? all : sides[kTop].span, of_rows ? sides[kLeft].span : all);
    for (int k = 0; k < lanes; ++k)
      for (int d = 0; d < kDiagonals; ++d) transfers[first + k][d] = amounts[d][k];
  }
  return transfers;
}

/// How far along the board the white lines are.
int moment(Lines lines) {
  int sum = 0;
  for (; lines != 0; lines &= lines - 1) sum += std::countr_zero(lines);
  return sum;
}

}  // namespace

Hints guess_hints(const Sides& sides) {
  // This p gives both colours the same total weight.
  const auto [w, b] = candidates_of(sides);
  Hints hints{.p = (kScale * b + (w + b) / 2) / (w + b)};
  // With no excess, the bound is w b / (w + b), at most n^2 / 8. The lower it is, the rougher the
  // tables may be.
  const int n = sides[kBottom].span.end;
  const double bound = 8.0 * w * b / (w + b) / (n * n);
  hints.effort = n;
  if (bound < 0.975) hints.effort = n / 2;
  if (bound < 0.9) hints.effort = n / 4;
  const AverageBoard board(sides, hints.p);
  for (const int side : {kTop, kBottom, kLeft, kRight})
    hints.transfers[side] = guess_transfers(board, sides, side);
  return hints;
}

// An average stands worst for the side whose moments vary most, so that side is cut at its mean.
Division guess_division(const Sides& sides) {
  Division division;
  double widest = 0;
  for (const int side : {kTop, kBottom, kLeft, kRight}) {
    const std::vector<Lines>& choices = sides[side].choices;
    double sum = 0;
    double squares = 0;
    for (const Lines choice : choices) {
      sum += moment(choice);
      squares += moment(choice) * moment(choice);
    }
    const double mean = sum / choices.size();
    const double variance = squares / choices.size() - mean * mean;
    if (variance <= widest) continue;
    widest = variance;
    division = {side, choices};
    std::erase_if(division.first, [&](Lines choice) { return moment(choice) > mean; });
  }
  std::ranges::sort(division.first);
  return division;
}

}  // namespace truce::bounds
