// The one fast path of the rules: a mask for each row, column and box would make `truce solve` a
// quarter slower on easy puzzles. The tests compare it with a check of every pair of cells.
#include "verifier/problems/sudoku_units.hpp"

#include <array>

namespace truce {
namespace {

/// What a digit adds to the sum of a triad: the three cells that a row shares with a box. Each of
/// its columns has a 12-bit field with a bit for each digit. Above those, two bits count each
/// digit.
constexpr auto kMarks = [] {
  std::array<std::array<std::uint64_t, 10>, 3> marks{};
  for (int col = 0; col < 3; ++col) {
    for (int kind = 0; kind < 9; ++kind) {
      marks[col][kind + 1] = (1ULL << ((12 * col) + kind)) | (1ULL << (36 + (2 * kind)));
    }
  }
  return marks;
}();
constexpr std::uint64_t kColumnFields = (1ULL << 36) - 1;
constexpr std::uint64_t kCountsAboveOne = 0x2AAAAULL << 36;

/// A row or box is three triads, so its counts overflow only if a triad's own are above one.
/// A column's sum differs from its union if a digit repeats.
template <int Side>
bool triads_agree(const std::uint8_t* digits) {
  std::array<std::uint64_t, Side> unions{};
  std::array<std::uint64_t, Side> sums{};
  std::uint64_t counts = 0;
  for (int band = 0; band < Side; ++band) {
    std::array<std::uint64_t, Side> boxes{};
    for (int row = 0; row < Side; ++row) {
      std::uint64_t in_row = 0;
      for (int stack = 0; stack < Side; ++stack) {
        std::uint64_t triad = 0;
        for (int col = 0; col < Side; ++col) triad += kMarks[col][*digits++];
        in_row += triad;
        boxes[stack] += triad;
        unions[stack] |= triad;
      }
      counts |= in_row;
    }
    for (int stack = 0; stack < Side; ++stack) {
      counts |= boxes[stack] | unions[stack];
      sums[stack] += boxes[stack];
    }
  }
  std::uint64_t differences = 0;
  for (int stack = 0; stack < Side; ++stack) differences |= sums[stack] ^ unions[stack];
  return (counts & kCountsAboveOne) == 0 && (differences & kColumnFields) == 0;
}

}  // namespace

bool digits_agree(int n, Clues digits) {
  return n == 9 ? triads_agree<3>(digits.data()) : triads_agree<2>(digits.data());
}

}  // namespace truce
