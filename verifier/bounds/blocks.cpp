#include "blocks.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace truce::bounds {
namespace {

std::vector<Counts> all_counts(int n) {
  std::vector<Counts> all;
  for (int before = 0; before <= n / 2; ++before)
    for (int middle = 0; middle <= n % 2; ++middle)
      for (int after = 0; after <= n / 2; ++after) all.push_back({before, middle, after});
  return all;
}

Counts mirrored(Counts counts) { return {counts.after, counts.middle, counts.before}; }

Counts recoloured(int n, Counts counts) {
  return {n / 2 - counts.before, n % 2 - counts.middle, n / 2 - counts.after};
}

/// The images of a block under the eight symmetries of the board, with and without a colour swap.
std::vector<Block> images(int n, const Block& block) {
  std::vector<Block> found;
  found.reserve(16);
  for (const Counts rows : {block.rows, mirrored(block.rows)}) {
    for (const Counts columns : {block.columns, mirrored(block.columns)}) {
      for (const Block image : {Block{rows, columns}, Block{columns, rows}}) {
        found.push_back(image);
        found.push_back({recoloured(n, image.rows), recoloured(n, image.columns)});
      }
    }
  }
  return found;
}

/// Every way to add `count` of the `size` lines from `first` on to `fixed`. In the order of the
/// Gray code, each differs from the last in two lines, which makes the tables quick to fill.
std::vector<Lines> choose(int count, int size, int first, Lines fixed) {
  std::vector<Lines> choices;
  for (Lines i = 0; i < Lines{1} << size; ++i) {
    const Lines gray = i ^ (i >> 1);
    if (std::popcount(gray) == count) choices.push_back(gray << first | fixed);
  }
  return choices;
}

}  // namespace

std::vector<BlockClass> block_classes(int n) {
  std::vector<BlockClass> classes;
  const std::vector<Counts> all = all_counts(n);
  for (const Counts rows : all) {
    for (const Counts columns : all) {
      const Block block{rows, columns};
      const std::vector<Block> same = images(n, block);
      if (std::ranges::any_of(same, [&](const Block& image) { return image < block; })) continue;
      classes.push_back({block, static_cast<int>(std::set(same.begin(), same.end()).size())});
    }
  }
  return classes;
}

Sides sides_of(int n, const Block& block) {
  const int half = n / 2;
  const int cut = n - half;
  const auto first = [&](Counts counts) {
    return Side{{0, cut}, choose(counts.before, half, 0, counts.middle << half)};
  };
  const auto second = [&](Counts counts) {
    return Side{{cut, n}, choose(counts.after, half, cut, 0)};
  };
  return {first(block.rows), second(block.rows), first(block.columns), second(block.columns)};
}

Candidates candidates_of(const Sides& sides) {
  const int n = sides[kBottom].span.end;
  const int rows = std::popcount(sides[kTop].choices[0] | sides[kBottom].choices[0]);
  const int columns = std::popcount(sides[kLeft].choices[0] | sides[kRight].choices[0]);
  return {rows * columns, (n - rows) * (n - columns)};
}

}  // namespace truce::bounds
