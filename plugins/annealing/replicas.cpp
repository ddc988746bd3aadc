#include "replicas.hpp"

#include <bit>

namespace truce::annealing {

Replicas::Replicas(Board shape, Random& random) : board(shape) {
  for (const Family family : kFamilies) {
    auto& lines = labels[family];
    lines.resize(board.lines(family));
    const int period = board.period(family);
    for (int line = 0; line < period; ++line) {
      for (Label& label : lines[line]) label = 1 << random.below(board.armies);
    }
    for (int line = period; line < board.lines(family); ++line) lines[line] = lines[line - period];
  }
}

Labelling Replicas::labelling(int lane) const {
  Labelling result(board.n);
  const std::array families = {&result.rows, &result.cols, &result.diagonals,
                               &result.anti_diagonals};
  for (const Family family : kFamilies) {
    std::ranges::transform(labels[family], families[family]->begin(),
                           [&](const Lanes<Label>& line) { return std::countr_zero(line[lane]); });
  }
  return result;
}

}  // namespace truce::annealing
