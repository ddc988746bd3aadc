// A split of the squares' weights between their diagonals, and its excess (docs/exact.md, Lemma 2).
//
// Every bound in the checker is the excess of a split, so this class keeps two invariants:
//
//   1. The part of a weight that lies on the falling diagonal is between 0 and the weight.
//      The rising diagonal has the rest.
//   2. The sum of a diagonal is its offset plus the parts that lie on it.
//
// How well it levels the sums decides only the checker's speed. It works on kLanes boards at once,
// in loops that the compiler turns into vector instructions.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

// The first compiles a function once for each width of vector, and keeps GCC from merging a loop
// over lanes with the loop round it. The second says that no lane of a loop touches another's data.
#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ >= 12
#define TRUCE_VECTORISED                                   \
  [[gnu::flatten, gnu::optimize("no-loop-unroll-and-jam"), \
    gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#define TRUCE_INDEPENDENT_LANES _Pragma("GCC ivdep")
#else
#define TRUCE_VECTORISED
#define TRUCE_INDEPENDENT_LANES
#endif

namespace truce::bounds {

constexpr int kLargestBoard = 32;
constexpr int kLanes = 32;

template <typename T>
struct alignas(64) PerLane : std::array<T, kLanes> {};
using Lanes = PerLane<std::int16_t>;
using RowWeights = std::array<Lanes, kLargestBoard>;  ///< by column

/// Diagonals are numbered together: the falling ones first, then the rising ones.
constexpr int kDiagonals = 4 * kLargestBoard;
constexpr int falling(int row, int column) { return row - column + kLargestBoard; }
constexpr int rising(int row, int column) { return row + column + 2 * kLargestBoard; }

/// Whether 16 bits hold the difference of two sums, for weights and offsets up to these sizes.
constexpr bool fits_lanes(int weight, int offset) {
  return 2 * (kLargestBoard * weight + offset) <= std::numeric_limits<std::int16_t>::max();
}

/// The rows or columns from `begin` up to, but not including, `end`.
struct Span {
  int begin = 0;
  int end = 0;
};

/// The diagonals that meet a rectangle, in ascending order.
std::vector<int> diagonals_of(Span rows, Span columns);

class Split {
 public:
  /// A rectangle of the board, in which every weight and offset is 0.
  Split(Span rows, Span columns);

  /// Replaces the weights of a row, and splits them evenly.
  void weigh(int row, const RowWeights& weights);

  /// Adds to the offset of every diagonal that meets the rectangle: by lane, or in all lanes.
  void add(const std::array<Lanes, kDiagonals>& amounts);
  void add(const std::array<std::int16_t, kDiagonals>& amounts);

  /// Moves weight from the higher diagonal of each square to the lower, in the next `rows`
  /// rows. The first row follows the last.
  void level(int rows);

  /// The total of |sum| over the diagonals.
  PerLane<int> excess() const;

 private:
  struct Square {
    Lanes weight;
    Lanes part;  ///< on the falling diagonal
  };

  Square* squares_of(int row) {
    return &squares_[(row - rows_.begin) * (columns_.end - columns_.begin)];
  }

  Span rows_;
  Span columns_;
  int next_row_;
  std::vector<int> diagonals_;
  std::vector<Square> squares_;
  std::array<Lanes, kDiagonals> sums_{};
};

}  // namespace truce::bounds
