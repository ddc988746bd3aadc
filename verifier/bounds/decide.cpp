#include "decide.hpp"

#include <algorithm>

namespace truce::bounds {
namespace {

constexpr int kFineScale = 480;
static_assert(fits_lanes(kFineScale, 0));

bool lies_on(Square square, int diagonal) {
  return falling(square.row, square.column) == diagonal ||
         rising(square.row, square.column) == diagonal;
}

/// Lemma 2, with another p in each lane.
bool ruled_out(int n, int target, const Armies& candidates) {
  const Candidates count{static_cast<int>(candidates.white.size()),
                         static_cast<int>(candidates.black.size())};
  if (count.white < target || count.black < target) return true;

  const int even = kFineScale * count.black / (count.white + count.black);
  Lanes p;
  Lanes minus_q;
  for (int k = 0; k < kLanes; ++k) {
    p[k] = std::clamp(even + 6 * (k - kLanes / 2), 0, kFineScale);
    minus_q[k] = p[k] - kFineScale;
  }
  std::vector<RowWeights> weights(n);
  for (const auto [row, column] : candidates.white) weights[row][column] = p;
  for (const auto [row, column] : candidates.black) weights[row][column] = minus_q;
  Split split({0, n}, {0, n});
  for (int row = 0; row < n; ++row) split.weigh(row, weights[row]);
  for (int sweep = 0; sweep < 2 * n; ++sweep) {
    split.level(n);
    const PerLane<int> excess = split.excess();
    for (int k = 0; k < kLanes; ++k)
      if (excess[k] < needed_excess(target, count, p[k], -minus_q[k])) return true;
  }
  return false;
}

/// The diagonal with the most attacks between candidates, if any has one.
std::optional<int> most_contested(const Armies& candidates) {
  const auto by_diagonal = [](const std::vector<Square>& squares) {
    std::array<int, kDiagonals> count{};
    for (const auto [row, column] : squares) {
      ++count[falling(row, column)];
      ++count[rising(row, column)];
    }
    return count;
  };
  std::array<int, kDiagonals> attacks = by_diagonal(candidates.white);
  std::ranges::transform(attacks, by_diagonal(candidates.black), attacks.begin(),
                         [](int white, int black) { return white * black; });
  const int diagonal = std::ranges::max_element(attacks) - attacks.begin();
  return attacks[diagonal] > 0 ? std::optional(diagonal) : std::nullopt;
}

std::optional<Armies> branch(int n, int target, const Armies& candidates) {
  if (ruled_out(n, target, candidates)) return std::nullopt;
  const std::optional<int> diagonal = most_contested(candidates);
  if (!diagonal) return candidates;
  for (const auto loser : {&Armies::white, &Armies::black}) {
    Armies fewer = candidates;
    std::erase_if(fewer.*loser, [&](Square square) { return lies_on(square, *diagonal); });
    if (auto armies = branch(n, target, fewer)) return armies;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Armies> decide(int n, int target, Pair pair) {
  Armies candidates;
  for (int row = 0; row < n; ++row)
    for (int column = 0; column < n; ++column)
      if (has(pair.rows, row) == has(pair.columns, column))
        (has(pair.rows, row) ? candidates.white : candidates.black).push_back({row, column});
  return branch(n, target, candidates);
}

}  // namespace truce::bounds
