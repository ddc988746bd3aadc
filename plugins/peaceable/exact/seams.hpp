// Bound the four quadrants separately.
//
// Cut every diagonal where it passes from one quadrant to the next. By the triangle inequality the
// excesses of the quadrants add up to at least that of the board, and they still do if, at each
// crossing, any amount is taken from one side and added to the other. Good transfers stand in for
// the levelling that can no longer cross, and bring the sum close to the excess of the board.
//
// The two top quadrants both know the top pattern, so the transfers between them may depend on it,
// and likewise for each half. They are copied from the whole board, levelled with that pattern and
// a sample of the other three. That costs one pass over the board for each pattern.
#pragma once

#include <algorithm>
#include <array>
#include <truce/random.hpp>
#include <utility>
#include <vector>

#include "blocks.hpp"
#include "lanes.hpp"

namespace exact {

/// A pair of the block for each lane.
using Choices = std::array<Choice, kLanes>;

/// The places where diagonals pass between two quadrants.
class Seam {
 public:
  /// An amount for each crossing, to be moved from the first quadrant to the second.
  using Transfers = std::array<Lane, kMaxSize>;

  Seam(const std::vector<Square>& board, Lines first, Lines second)
      : first_(first), second_(second) {
    for (const Square square : board) {
      if (!contains(first, lines_through(square.row, square.col))) continue;
      for (const int down : {-1, 1}) {
        for (const int right : {-1, 1}) add_if_crossing(board, square, down, right);
      }
    }
  }

  /// What would leave each diagonal with the same sum on both sides, on average over the lanes.
  Transfers measure(const Split<Lanes>& board) const {
    Transfers transfers{};
    for (int i = 0; i < std::ssize(diagonals_); ++i) {
      Lanes before{};
      for (const int square : squares_before_[i]) before += board.share(square, diagonals_[i]);
      const Lanes after = board.sum(diagonals_[i]) - before;
      transfers[i] = static_cast<Lane>(rough_mean(before - after) / 2);
    }
    return transfers;
  }

  /// Moves `amount(i)` across each crossing i, if the seam lies on the border of the split.
  void pour(Split<Lanes>& split, auto amount) const {
    const bool gives = contains(split.region(), first_);
    const bool takes = contains(split.region(), second_);
    if (gives == takes) return;
    for (int i = 0; const int diagonal : diagonals_) {
      const Lanes moved = amount(i++);
      split.pour(diagonal, takes ? moved : -moved);
    }
  }

 private:
  void add_if_crossing(const std::vector<Square>& board, Square from, int down, int right) {
    const int row = from.row + down;
    const int col = from.col + right;
    if (std::min(row, col) < 0 || std::max(row, col) >= kMaxSize) return;
    if (!contains(second_, lines_through(row, col))) return;
    diagonals_.push_back(down == right ? from.falling : from.rising);
    std::vector<int>& before = squares_before_.emplace_back();
    for (int i = 0; i < std::ssize(board); ++i) {
      const int steps = (from.row - board[i].row) * down;
      if (steps >= 0 && steps == (from.col - board[i].col) * right) before.push_back(i);
    }
  }

  Lines first_;
  Lines second_;
  std::vector<int> diagonals_;
  std::vector<std::vector<int>> squares_before_;  ///< by crossing; indices into the board
};

/// The current block, with its weights and the transfers on all six seams.
class Seams {
 public:
  explicit Seams(int n)
      : board_(n, whole_board(n)),
        n_(n),
        in_half_{between(kTop, kLeft, kTop, kRight), between(kBottom, kLeft, kBottom, kRight),
                 between(kTop, kLeft, kBottom, kLeft), between(kTop, kRight, kBottom, kRight)},
        at_centre_{between(kTop, kLeft, kBottom, kRight), between(kTop, kRight, kBottom, kLeft)} {}

  /// Makes a block current and chooses its transfers.
  void prepare(const Patterns& patterns, ByArmy weights, const Checkpoint& checkpoint) {
    patterns_ = patterns;
    weights_ = weights;
    level_a_sample();
    for (int i = 0; i < 2; ++i) centre_transfers_[i] = at_centre_[i].measure(board_);

    for (const Half half : kHalves) {
      if (half != kHalves.front()) level_a_sample();
      transfers_[half].clear();
      Lines previous = ~patterns[half].front() & lines_of(n_, half);
      for (const Lines pattern : patterns[half]) {
        checkpoint();
        board_.recolour(pattern ^ std::exchange(previous, pattern), pattern);
        board_.level();
        transfers_[half].push_back(in_half_[half].measure(board_));
      }
    }
  }

  int pattern_count(Half half) const { return std::ssize(patterns_[half]); }
  Pair pair(const Choice& choice) const { return pair_of(patterns_, choice); }

  /// Starts `split` afresh on these pairs, with the transfers across the border of its region.
  void load(Split<Lanes>& split, const Choices& choices) const {
    start(split, choices);
    for (const Half half : kHalves) {
      in_half_[half].pour(split, [&](int i) {
        return gather([&](int lane) { return transfers_[half][choices[lane][half]][i]; });
      });
    }
    for (int seam = 0; seam < 2; ++seam) {
      at_centre_[seam].pour(split,
                            [&](int i) { return in_every_lane(centre_transfers_[seam][i]); });
    }
  }

  /// Moves every lane on from pattern `to` - 1 of the half to pattern `to`.
  void advance(Split<Lanes>& split, Half half, int to) const {
    Seam::Transfers change = transfers_[half][to];
    const Seam::Transfers& before = transfers_[half][to - 1];
    for (int i = 0; i < kMaxSize; ++i) change[i] -= before[i];
    in_half_[half].pour(split, [&](int i) { return in_every_lane(change[i]); });
    split.recolour(patterns_[half][to - 1] ^ patterns_[half][to], patterns_[half][to]);
  }

 private:
  static constexpr int kSamplePasses = 2;

  Seam between(Half rows, Half cols, Half other_rows, Half other_cols) const {
    return {board_.squares(), lines_of(n_, rows) | lines_of(n_, cols),
            lines_of(n_, other_rows) | lines_of(n_, other_cols)};
  }

  void start(Split<Lanes>& split, const Choices& choices) const {
    std::array<Pair, kLanes> pairs;
    for (int lane = 0; lane < kLanes; ++lane) pairs[lane] = pair(choices[lane]);
    Split<Lanes>::Colours colours;
    for (int first = 0; first < std::ssize(colours); first += kLaneBits) {
      const Lanes bits = gather([&](int lane) { return pairs[lane] >> first; });
      for (int bit = 0; bit < kLaneBits; ++bit) colours[first + bit] = -(bits >> bit & 1);
    }
    split.reset(colours, in_every_lane(weights_.white), in_every_lane(weights_.black));
  }

  /// Fills the lanes of `board_` with the same random pairs each time.
  void level_a_sample() {
    truce::Random random(0);
    Choices choices;
    for (Choice& choice : choices) {
      for (const Half half : kHalves) choice[half] = random.below(pattern_count(half));
    }
    start(board_, choices);
    for (int pass = 0; pass < kSamplePasses; ++pass) board_.level();
  }

  Split<Lanes> board_;
  int n_;
  ByArmy weights_;
  std::array<Seam, kHalves.size()> in_half_;
  std::array<Seam, 2> at_centre_;  ///< between quadrants that share no half, and so no pattern
  Patterns patterns_;
  std::array<std::vector<Seam::Transfers>, kHalves.size()> transfers_;  ///< by half and pattern
  std::array<Seam::Transfers, 2> centre_transfers_{};
};

}  // namespace exact
