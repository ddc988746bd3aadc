// A set of up to 128 cells in two machine words.
#pragma once

#include <bit>
#include <cstdint>

namespace truce::sudoku {

using CellSet = __uint128_t;
inline constexpr int kCellSetBits = 128;

constexpr CellSet only(int cell) { return CellSet{1} << cell; }
constexpr std::uint64_t low_word(CellSet cells) { return static_cast<std::uint64_t>(cells); }
constexpr std::uint64_t high_word(CellSet cells) { return static_cast<std::uint64_t>(cells >> 64); }

constexpr int size_of(CellSet cells) {
  return std::popcount(low_word(cells)) + std::popcount(high_word(cells));
}

/// Branch-free, since a branch would be mispredicted in every loop over a set.
constexpr int first_of(CellSet cells) {
  const int if_low_is_empty = -static_cast<int>(low_word(cells) == 0);
  return std::countr_zero(low_word(cells)) + (std::countr_zero(high_word(cells)) & if_low_is_empty);
}

template <typename Visit>
constexpr void for_each_cell(CellSet cells, Visit visit) {
  for (; cells != 0; cells &= cells - 1) visit(first_of(cells));
}

}  // namespace truce::sudoku
