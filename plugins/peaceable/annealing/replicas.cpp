#include "replicas.hpp"

#include <algorithm>
#include <bit>

namespace truce::annealing {

Replicas::Replicas(Board shape) : board(shape), offers(shape.lines(kDiagonals) * shape.armies) {
  for (const Family family : kFamilies) labels[family].resize(board.lines(family));
}

Replicas::Replicas(Board shape, const Labelling& all) : Replicas(shape) {
  const std::array armies = {&all.rows, &all.cols, &all.diagonals, &all.anti_diagonals};
  for (const Family family : kFamilies) {
    for (int line = 0; line < board.lines(family); ++line) {
      labels[family][line].fill(label_of((*armies[family])[line]));
    }
  }
}

void Replicas::tile(const Replicas& pattern) {
  const int period = pattern.board.n;
  for (const Family family : kFamilies) {
    // Diagonals are numbered from the corner, so the main one is n - 1 here and period - 1 there.
    const int shift = family == kDiagonals ? period - (board.n % period) : 0;
    for (int line = 0; line < board.lines(family); ++line) {
      labels[family][line] = pattern.labels[family][(line + shift) % period];
    }
  }
}

void Replicas::mirror(Family family, int pairs) {
  const std::uint8_t paired = (1 << (2 * pairs)) - 1;
  const auto partner = [paired](std::uint8_t label) -> std::uint8_t {
    return ((label & paired & 0x55) << 1) | ((label & paired & 0xaa) >> 1) | (label & ~paired);
  };
  auto& lines = labels[family];
  for (std::size_t line = 0; line < lines.size() / 2; ++line) {
    Lanes image;
    std::ranges::transform(lines[line], image.begin(), partner);
    lines.rbegin()[line] = image;
  }
}

Labelling Replicas::labelling(int lane) const {
  Labelling one(board.n);
  const std::array armies = {&one.rows, &one.cols, &one.diagonals, &one.anti_diagonals};
  for (const Family family : kFamilies) {
    std::ranges::transform(labels[family], armies[family]->begin(),
                           [lane](const Lanes& line) { return std::countr_zero(line[lane]); });
  }
  return one;
}

}  // namespace truce::annealing
