// The bound that rules pairs out.
//
// Weigh each white candidate +p and each black one -q. Split each weight between the square's two
// diagonals, in any way that keeps its sign, and let s be the sum on a diagonal. A queen needs both
// of its diagonals, and a diagonal serves one army, so armies of W and B queens have
//
//     2 (p W + q B) <= sum of |weight| + sum of |s|.
//
// We call the last term the excess. The inequality holds for every split and all p, q >= 0, so no
// rounding and no heuristic can make it false: they only decide how small the excess gets.
// Levelling shrinks it, at eight operations a square.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "pair.hpp"

namespace exact {

/// The least excess at which the bound leaves room for `target` queens a side.
constexpr int excess_needed(int target, ByArmy weights, ByArmy candidates) {
  return weights.white * (2 * target - candidates.white) +
         weights.black * (2 * target - candidates.black);
}

/// Diagonals of both directions share one numbering.
inline constexpr int kDiagonals = 4 * kMaxSize;
constexpr int falling_diagonal(int row, int col) { return kMaxSize - 1 + col - row; }
constexpr int rising_diagonal(int row, int col) { return 2 * kMaxSize + row + col; }

struct Square {
  int row, col, falling, rising;
};

/// The squares in both a row and a column of `region`. Those far from the centre come first, as
/// levelling in that order moves the imbalance towards the long diagonals, where it cancels.
inline std::vector<Square> squares_from_the_edge(int n, Lines region) {
  const auto from_the_edge = [n](int i) { return i % 2 == 0 ? i / 2 : n - 1 - i / 2; };
  std::vector<Square> squares;
  for (int i = 0; i < n * n; ++i) {
    const int row = from_the_edge(i % n);
    const int col = from_the_edge(i / n);
    if (!contains(region, lines_through(row, col))) continue;
    squares.push_back({row, col, falling_diagonal(row, col), rising_diagonal(row, col)});
  }
  return squares;
}

// These work on integers and, lane by lane, on vectors.
constexpr auto lesser(auto a, auto b) { return a < b ? a : b; }
constexpr auto greater(auto a, auto b) { return a > b ? a : b; }
constexpr auto magnitude(auto a) { return greater(a, -a); }

/// A split of the weights in a region. `Value` is an integer, or a vector with a pair in each lane.
///
/// At all times, each share lies between 0 and its weight, and the sum on a diagonal is its shares
/// plus whatever `pour` added to it.
template <typename Value>
class Split {
 public:
  /// For each bit of `Lines`: all ones if that line is white, and zero if it is black.
  using Colours = std::array<Value, 2 * kMaxSize>;

  /// The rows of `region` must be adjacent, and so must its columns.
  Split(int n, Lines region)
      : region_(region), squares_(squares_from_the_edge(n, region)), parts_(squares_.size()) {
    for (Part* part = parts_.data(); const Square square : squares_) {
      const Ends ends{&sums_[square.falling], &sums_[square.rising]};
      ends_.push_back(ends);
      meetings_[square.row].push_back({part, ends, &colours_[kMaxSize + square.col]});
      meetings_[kMaxSize + square.col].push_back({part++, ends, &colours_[square.row]});
    }
    if (squares_.empty()) return;
    first_falling_ = std::ranges::min(squares_, {}, &Square::falling).falling;
    first_rising_ = std::ranges::min(squares_, {}, &Square::rising).rising;
    diagonals_each_way_ = std::popcount(region) - 1;
  }

  Split(const Split&) = delete;
  Split& operator=(const Split&) = delete;

  /// Starts afresh, with every weight split in half.
  void reset(const Colours& colours, Value white_weight, Value black_weight) {
    colours_ = colours;
    white_weight_ = white_weight;
    black_weight_ = black_weight;
    sums_.fill(Value{});
    for_each_line(cols_of(region_), [&](int col) {
      for_each_square_on(col, [](Part& part, Ends ends, Value least, Value most) {
        const Value share = (least + most) >> 1;
        part = {least, most, share};
        *ends.falling += share;
        *ends.rising += least + most - share;
      });
    });
  }

  /// Makes the `changed` lines white where they are in `pair`, and black elsewhere, in every lane.
  /// The other squares keep their split, so it takes little levelling to recover.
  void recolour(Lines changed, Pair pair) {
    for_each_line(changed, [&](int line) {
      colours_[line] = (pair >> line & 1) != 0 ? ~Value{} : Value{};
      refresh(line);
    });
  }

  void reweigh(Value white_weight, Value black_weight) {
    white_weight_ = white_weight;
    black_weight_ = black_weight;
    for_each_line(cols_of(region_), [&](int col) { refresh(col); });
  }

  void pour(int diagonal, Value amount) { sums_[diagonal] += amount; }

  /// Visits each square once, and brings the sums on its diagonals as close as its weight allows.
  void level() {
    for (const Ends* ends = ends_.data(); Part & part : parts_) settle(part, *ends++, Value{});
  }

  /// The excess, or `ceiling` if that is less.
  Value excess(Value ceiling) const {
    Value falling{};
    Value rising{};
    for (int i = 0; i < diagonals_each_way_; ++i) {
      falling = lesser(falling + magnitude(sums_[first_falling_ + i]), ceiling);
      rising = lesser(rising + magnitude(sums_[first_rising_ + i]), ceiling);
    }
    return lesser(falling + rising, ceiling);
  }

  Lines region() const { return region_; }
  const std::vector<Square>& squares() const { return squares_; }
  Value sum(int diagonal) const { return sums_[diagonal]; }
  Value weight(int square) const { return parts_[square].weight(); }
  Value share(int square, int diagonal) const {
    const Part& part = parts_[square];
    return diagonal < rising_diagonal(0, 0) ? part.share : part.weight() - part.share;
  }

 private:
  /// One of `least` and `most` is the square's weight, and the other is 0.
  struct Part {
    Value least, most;
    Value share;  ///< of the falling diagonal; the rising one has the rest
    Value weight() const { return least + most; }
  };

  struct Ends {
    Value* falling;
    Value* rising;
  };

  /// A square, as one of its two lines sees it.
  struct Meeting {
    Part* part;
    Ends ends;
    const Value* other_colour;
  };

  /// Calls `visit(part, ends, least, most)` with the range that each square's colours call for.
  void for_each_square_on(int line, auto visit) {
    const Value white = colours_[line] & white_weight_;
    const Value black = ~colours_[line] & -black_weight_;
    for (const Meeting& meeting : meetings_[line]) {
      const Value other = *meeting.other_colour;
      visit(*meeting.part, meeting.ends, ~other & black, other & white);
    }
  }

  void refresh(int line) {
    for_each_square_on(line, [](Part& part, Ends ends, Value least, Value most) {
      const Value gain = least + most - part.weight();
      part.least = least;
      part.most = most;
      settle(part, ends, gain);
    });
  }

  /// Levels one square, whose weight has just grown by `gain`.
  static void settle(Part& part, Ends ends, Value gain) {
    const Value falling = *ends.falling;
    const Value rising = *ends.rising + gain;
    const Value wanted = part.share + ((rising - falling) >> 1);
    const Value share = lesser(greater(wanted, part.least), part.most);
    const Value moved = share - part.share;
    part.share = share;
    *ends.falling = falling + moved;
    *ends.rising = rising - moved;
  }

  std::array<Value, kDiagonals> sums_{};
  Colours colours_{};
  Value white_weight_{};
  Value black_weight_{};
  Lines region_;
  std::vector<Square> squares_;
  std::vector<Part> parts_;                                  ///< by square
  std::vector<Ends> ends_;                                   ///< by square
  std::array<std::vector<Meeting>, 2 * kMaxSize> meetings_;  ///< by line
  int first_falling_ = 0;
  int first_rising_ = 0;
  int diagonals_each_way_ = 0;
};

}  // namespace exact
