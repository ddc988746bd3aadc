#include "split.hpp"

#include <algorithm>
#include <cstdlib>

namespace truce::bounds {

std::vector<int> diagonals_of(Span rows, Span columns) {
  const int top = rows.begin;
  const int bottom = rows.end - 1;
  const int left = columns.begin;
  const int right = columns.end - 1;
  std::vector<int> diagonals;
  for (int d = falling(top, right); d <= falling(bottom, left); ++d) diagonals.push_back(d);
  for (int d = rising(top, left); d <= rising(bottom, right); ++d) diagonals.push_back(d);
  return diagonals;
}

Split::Split(Span rows, Span columns)
    : rows_(rows),
      columns_(columns),
      next_row_(rows.begin),
      diagonals_(diagonals_of(rows, columns)),
      squares_((rows.end - rows.begin) * (columns.end - columns.begin)) {}

TRUCE_VECTORISED void Split::weigh(int row, const RowWeights& weights) {
  Square* square = squares_of(row);
  for (int column = columns_.begin; column < columns_.end; ++column, ++square) {
    Lanes& down = sums_[falling(row, column)];
    Lanes& up = sums_[rising(row, column)];
    TRUCE_INDEPENDENT_LANES
    for (int k = 0; k < kLanes; ++k) {
      const Square& old = *square;
      const std::int16_t weight = weights[column][k];
      const std::int16_t part = weight >> 1;
      const std::int16_t more_down = part - old.part[k];
      const std::int16_t more_up = (weight - part) - (old.weight[k] - old.part[k]);
      square->weight[k] = weight;
      square->part[k] = part;
      down[k] += more_down;
      up[k] += more_up;
    }
  }
}

TRUCE_VECTORISED void Split::add(const std::array<Lanes, kDiagonals>& amounts) {
  for (const int d : diagonals_)
    for (int k = 0; k < kLanes; ++k) sums_[d][k] += amounts[d][k];
}

TRUCE_VECTORISED void Split::add(const std::array<std::int16_t, kDiagonals>& amounts) {
  for (const int d : diagonals_) {
    const std::int16_t amount = amounts[d];
    for (std::int16_t& sum : sums_[d]) sum += amount;
  }
}

TRUCE_VECTORISED void Split::level(int rows) {
  for (; rows > 0; --rows) {
    const int row = next_row_;
    next_row_ = row + 1 < rows_.end ? row + 1 : rows_.begin;
    Square* square = squares_of(row);
    for (int column = columns_.begin; column < columns_.end; ++column, ++square) {
      Lanes& down = sums_[falling(row, column)];
      Lanes& up = sums_[rising(row, column)];
      TRUCE_INDEPENDENT_LANES
      for (int k = 0; k < kLanes; ++k) {
        const std::int16_t weight = square->weight[k];
        const std::int16_t gap = up[k] - down[k];
        const std::int16_t wanted = square->part[k] + (gap >> 1);
        const std::int16_t least = weight < 0 ? weight : 0;
        const std::int16_t most = weight - least;
        const std::int16_t part = std::min(std::max(wanted, least), most);
        const std::int16_t moved = part - square->part[k];
        square->part[k] = part;
        down[k] += moved;
        up[k] -= moved;
      }
    }
  }
}

TRUCE_VECTORISED PerLane<int> Split::excess() const {
  PerLane<int> total{};
  for (const int d : diagonals_)
    for (int k = 0; k < kLanes; ++k) total[k] += static_cast<std::uint16_t>(std::abs(sums_[d][k]));
  return total;
}

}  // namespace truce::bounds
