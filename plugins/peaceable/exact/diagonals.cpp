#include "diagonals.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace exact {
namespace {

/// The two weights add up to this.
constexpr int kTotalWeight = 1 << 14;

/// To fix a diagonal's colour, pour this on it with that colour's sign. It outweighs all the shares
/// there, so |s| becomes kPull plus the sum as that colour counts it, as the bound then requires.
constexpr int kPull = 2 * kMaxSize * kTotalWeight;
constexpr int kNoCeiling = kDiagonals * 2 * kPull;
static_assert(kNoCeiling <= std::numeric_limits<int>::max() / 2);

constexpr int kFirstStep = kTotalWeight / 16;
constexpr int kLastStep = kTotalWeight / 4096;
constexpr int kPassesPerStep = 4;

}  // namespace

DiagonalSearch::DiagonalSearch(int n, Checkpoint checkpoint)
    : split_(n, whole_board(n)), checkpoint_(std::move(checkpoint)), n_(n) {}

std::optional<truce::Labelling> DiagonalSearch::find(Pair pair, int target) {
  target_ = target;
  candidates_ = candidates(n_, pair);
  branched_ = false;
  if (std::min(candidates_.white, candidates_.black) < target) return std::nullopt;

  fixed_.fill(false);
  split_.reset({}, 0, 0);
  split_.recolour(pair, pair);
  const int balanced = kTotalWeight * candidates_.black / (candidates_.white + candidates_.black);
  return search(balanced, 0) ? std::optional(labelling(pair)) : std::nullopt;
}

/// On success, leaves the board in the signs of the sums.
bool DiagonalSearch::search(int white_weight, int fixed_count) {
  const Outlook outlook = bound(white_weight, fixed_count);
  if (outlook != Outlook::kOpen) return outlook == Outlook::kFound;
  // With none left to fix, the suggested board was the only one.
  const std::optional<int> diagonal = most_doubtful_diagonal();
  if (!diagonal) return false;

  branched_ = true;
  fixed_[*diagonal] = true;
  const int suggested = is_white(*diagonal) ? kPull : -kPull;
  for (const int pull : {suggested, -suggested}) {
    split_.pour(*diagonal, pull);
    if (search(white_weight, fixed_count + 1)) return true;
    split_.pour(*diagonal, -pull);
  }
  fixed_[*diagonal] = false;
  return false;
}

/// Shifts weight towards the smaller of the suggested armies, in ever smaller steps.
DiagonalSearch::Outlook DiagonalSearch::bound(int& white_weight, int fixed_count) {
  for (int step = kFirstStep; step >= kLastStep; step = step * 3 / 4) {
    checkpoint_();
    const ByArmy weights{white_weight, kTotalWeight - white_weight};
    split_.reweigh(weights.white, weights.black);
    for (int pass = 0; pass < kPassesPerStep; ++pass) split_.level();

    const int excess = split_.excess(kNoCeiling) - fixed_count * kPull;
    if (excess < excess_needed(target_, weights, candidates_)) return Outlook::kRuledOut;
    const ByArmy armies = suggested_armies();
    if (std::min(armies.white, armies.black) >= target_) return Outlook::kFound;
    white_weight += armies.white < armies.black ? step : -step;
    white_weight = std::clamp(white_weight, 1, kTotalWeight - 1);
  }
  return Outlook::kOpen;
}

ByArmy DiagonalSearch::suggested_armies() const {
  ByArmy armies;
  for (int i = 0; const Square square : split_.squares()) {
    const int weight = split_.weight(i++);
    if (weight > 0 && is_white(square.falling) && is_white(square.rising)) ++armies.white;
    if (weight < 0 && !is_white(square.falling) && !is_white(square.rising)) ++armies.black;
  }
  return armies;
}

/// Of the free diagonals that hold a candidate, one with much weight and a sum near 0.
std::optional<int> DiagonalSearch::most_doubtful_diagonal() const {
  std::array<int, kDiagonals> load{};
  for (int i = 0; const Square square : split_.squares()) {
    const int weight = magnitude(split_.weight(i++));
    load[square.falling] += weight;
    load[square.rising] += weight;
  }
  const auto doubt = [&](int diagonal) {
    return load[diagonal] / kMaxSize - magnitude(split_.sum(diagonal));
  };
  std::optional<int> best;
  for (int diagonal = 0; diagonal < kDiagonals; ++diagonal) {
    if (fixed_[diagonal] || load[diagonal] == 0) continue;
    if (!best || doubt(diagonal) > doubt(*best)) best = diagonal;
  }
  return best;
}

truce::Labelling DiagonalSearch::labelling(Pair pair) const {
  const auto army = [](bool white) { return white ? truce::kWhite : truce::kBlack; };
  truce::Labelling labels(n_);
  for (const auto [row, col, falling, rising] : split_.squares()) {
    labels.rows[row] = army(contains(pair, row_bit(row)));
    labels.cols[col] = army(contains(pair, col_bit(col)));
    labels.diagonals[col - row + n_ - 1] = army(is_white(falling));
    labels.anti_diagonals[row + col] = army(is_white(rising));
  }
  return labels;
}

}  // namespace exact
