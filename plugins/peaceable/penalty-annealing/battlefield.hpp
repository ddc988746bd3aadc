// Equal armies on squares, free to attack each other.
//
// Each line counts its queens of either colour, so the attacking pairs that a move would make or
// break are read from a few counters: every move is O(1).
#pragma once

#include <truce/plugin.h>

#include <array>
#include <cstdint>
#include <truce/random.hpp>
#include <utility>
#include <vector>

namespace truce::penalty {

/// Each move is proposed at random, and made if `accept(army_gain, attack_gain)` agrees.
class Battlefield {
 public:
  static constexpr int kMaxSize = 256;

  /// An empty board.
  explicit Battlefield(int n) : n_(n), queens_on_(6 * n) {
    squares_.reserve(n * n);
    for (int row = 0; row < n; ++row) {
      for (int col = 0; col < n; ++col) {
        squares_.push_back(
            {line(row), line(n + col), line((3 * n) + col - row), line((4 * n) + row + col)});
      }
    }
  }

  [[nodiscard]] int army_size() const { return queens_ / 2; }

  /// The pairs of a white and a black queen that share a line.
  [[nodiscard]] int attacks() const { return attacks_; }

  [[nodiscard]] std::vector<truce_piece> board() const {
    std::vector<truce_piece> pieces(queens_);
    for (Slot slot = 0; slot < queens_; ++slot) {
      pieces[slot] = {squares_[slot][0], squares_[slot][1] - n_, army_of(slot)};
    }
    return pieces;
  }

  /// Takes one queen to an empty square.
  void move_queen(Random& random, auto accept) {
    if (queens_ == 0 || vacancies() == 0) return;
    const Slot from = random.below(queens_);
    const Slot to = queens_ + random.below(vacancies());
    const int army = army_of(from);
    if (!decide(accept, 0, enemies(to, army) - enemies(from, army))) return;
    count(from, army, -1);
    count(to, army, +1);
    std::swap(squares_[from], squares_[to]);
  }

  /// Has a white and a black queen swap colours.
  void swap_colours(Random& random, auto accept) {
    if (queens_ == 0) return;
    const auto [white, black] = random_rivals(random);
    // Each now attacks its old army instead, except for itself on each of its four lines.
    const int gain = enemies(white, 1) + enemies(black, 0) - enemies(white, 0) - enemies(black, 1) -
                     (2 * 4) + (2 * shared_lines(white, black));
    if (!decide(accept, 0, gain)) return;
    count_rivals(white, black, -1);
    std::swap(squares_[white], squares_[black]);
    count_rivals(white, black, +1);
  }

  /// Adds a queen to each army.
  void recruit(Random& random, auto accept) {
    if (vacancies() < 2) return;
    const Slot white = queens_;
    const Slot black = queens_ + 1;
    std::swap(squares_[white], squares_[white + random.below(vacancies())]);
    std::swap(squares_[black], squares_[black + random.below(vacancies() - 1)]);
    const int gain = enemies(white, 0) + enemies(black, 1) + shared_lines(white, black);
    if (!decide(accept, +1, gain)) return;
    count_rivals(white, black, +1);
    queens_ += 2;
  }

  /// Takes a queen from each army.
  void dismiss(Random& random, auto accept) {
    if (queens_ == 0) return;
    const auto [white, black] = random_rivals(random);
    const int gain = shared_lines(white, black) - enemies(white, 0) - enemies(black, 1);
    if (!decide(accept, -1, gain)) return;
    count_rivals(white, black, -1);
    queens_ -= 2;
    std::swap(squares_[white], squares_[queens_]);
    std::swap(squares_[black], squares_[queens_ + 1]);
  }

 private:
  using Line = std::uint16_t;
  using Square = std::array<Line, 4>;  ///< its row, column, diagonal and anti-diagonal
  using Slot = int;                    ///< a place in `squares_`

  static Line line(int number) { return static_cast<Line>(number); }
  static int army_of(Slot slot) { return slot & 1; }

  [[nodiscard]] int vacancies() const { return (n_ * n_) - queens_; }

  [[nodiscard]] std::pair<Slot, Slot> random_rivals(Random& random) const {
    return {2 * random.below(army_size()), (2 * random.below(army_size())) + 1};
  }

  /// The queens that would attack one of `army` on this square.
  [[nodiscard]] int enemies(Slot slot, int army) const {
    int sum = 0;
    for (const Line line : squares_[slot]) sum += queens_on_[line][army ^ 1];
    return sum;
  }

  [[nodiscard]] int shared_lines(Slot first, Slot second) const {
    int shared = 0;
    for (int i = 0; i < 4; ++i) shared += squares_[first][i] == squares_[second][i] ? 1 : 0;
    return shared;
  }

  bool decide(auto accept, int army_gain, int attack_gain) {
    if (!accept(army_gain, attack_gain)) return false;
    attacks_ += attack_gain;
    return true;
  }

  void count(Slot slot, int army, int change) {
    for (const Line line : squares_[slot]) queens_on_[line][army] += change;
  }

  void count_rivals(Slot white, Slot black, int change) {
    count(white, 0, change);
    count(black, 1, change);
  }

  int n_;
  int queens_ = 0;
  int attacks_ = 0;
  std::vector<Square> squares_;  ///< the queens, white and black by turns, then the empty squares
  std::vector<std::array<int, 2>> queens_on_;  ///< by line and army
};

}  // namespace truce::penalty
