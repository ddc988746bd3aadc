#include "blocks.hpp"

#include <algorithm>
#include <utility>

namespace exact {
namespace {

constexpr int kSymmetries = 16;

/// The block under a symmetry, whose four bits mean flip, mirror, transpose and swap the colours.
Block image(int n, Block block, int symmetry) {
  const auto swap_colours = [n](Census white) {
    return Census{n / 2 - white.before, n % 2 - white.middle, n / 2 - white.after};
  };
  if (symmetry & 1) std::swap(block.rows.before, block.rows.after);
  if (symmetry & 2) std::swap(block.cols.before, block.cols.after);
  if (symmetry & 4) std::swap(block.rows, block.cols);
  if (symmetry & 8) block = {swap_colours(block.rows), swap_colours(block.cols)};
  return block;
}

/// The size of the block's class if it is the least block there, and otherwise 0.
int blocks_represented(int n, Block block) {
  int fixing = 1;
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    const Block other = image(n, block, symmetry);
    if (other < block) return 0;
    if (other == block) ++fixing;
  }
  return kSymmetries / fixing;
}

/// Appends every set of `count` among `line(0)` to `line(width - 1)`, joined to `chosen`. They come
/// in revolving-door order, where each trades one line of the last for another.
void choose(int count, int width, auto line, Lines chosen, std::vector<Lines>& sets) {
  if (count > width) return;
  if (count == 0) {
    sets.push_back(chosen);
    return;
  }
  choose(count, width - 1, line, chosen, sets);
  const auto without_last = std::ssize(sets);
  choose(count - 1, width - 1, line, chosen | line(width - 1), sets);
  std::reverse(sets.begin() + without_last, sets.end());
}

}  // namespace

void for_each_block_class(int n, const std::function<void(Block, int)>& visit) {
  std::vector<Census> censuses;
  for (int before = 0; before <= n / 2; ++before) {
    for (int middle = 0; middle <= n % 2; ++middle) {
      for (int after = 0; after <= n / 2; ++after) censuses.push_back({before, middle, after});
    }
  }
  for (const Census rows : censuses) {
    for (const Census cols : censuses) {
      const int size = blocks_represented(n, {rows, cols});
      if (size > 0) visit({rows, cols}, size);
    }
  }
}

Patterns patterns_of(int n, Block block) {
  Patterns patterns;
  const auto fill = [&](Census white, Lines (*bit)(int), Half near, Half far) {
    const Lines middle = white.middle == 1 ? bit(n / 2) : 0;
    choose(white.before, n / 2, [&](int i) { return bit(i); }, middle, patterns[near]);
    choose(white.after, n / 2, [&](int i) { return bit(n - 1 - i); }, 0, patterns[far]);
  };
  fill(block.rows, row_bit, kTop, kBottom);
  fill(block.cols, col_bit, kLeft, kRight);
  return patterns;
}

}  // namespace exact
