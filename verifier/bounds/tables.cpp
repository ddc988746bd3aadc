#include "tables.hpp"

#include <algorithm>
#include <utility>

namespace truce::bounds {
namespace {

// No region has more than two transfers in an offset.
constexpr int kLargestTransfer = kLargestBoard * kScale;
static_assert(fits_lanes(kScale, 2 * kLargestTransfer));

/// Forces hints into what Lemma 3 and the lanes allow: 0 <= p <= kScale, one transfer for each
/// choice, no large amount, and no amount on a diagonal that misses either quadrant of the side.
Hints admitted(Hints hints, const Sides& sides) {
  hints.p = std::clamp(hints.p, 0, kScale);
  for (const int side : {kTop, kBottom, kLeft, kRight}) {
    std::array<int, kDiagonals> quadrants_met{};
    for (const int across : {kTop, kBottom})
      for (const int down : {kLeft, kRight})
        if (side == across || side == down)
          for (const int d : diagonals_of(sides[across].span, sides[down].span)) ++quadrants_met[d];
    hints.transfers[side].resize(sides[side].choices.size());
    for (Transfer& transfer : hints.transfers[side]) {
      for (int d = 0; d < kDiagonals; ++d) {
        const int limit = quadrants_met[d] == 2 ? kLargestTransfer : 0;
        transfer[d] = std::clamp<int>(transfer[d], -limit, limit);
      }
    }
  }
  return hints;
}

/// What one region gains by a transfer, its neighbour loses.
int sign_in(int side) { return side == kBottom || side == kRight ? 1 : -1; }

/// The weights of a white row and of a black row, for one choice of white columns in each lane.
struct Weights {
  TRUCE_VECTORISED void set(const PerLane<Lines>& columns, int p, int q) {
    for (int column = 0; column < kLargestBoard; ++column) {
      for (int k = 0; k < kLanes; ++k) {
        const std::int16_t white = columns[k] >> column & 1;
        white_row[column][k] = p * white;
        black_row[column][k] = -q * (1 - white);
      }
    }
  }
  const RowWeights& of(Lines rows, int row) const { return has(rows, row) ? white_row : black_row; }

  RowWeights white_row;
  RowWeights black_row;
};

void store(const PerLane<int>& excess, PerLane<std::uint16_t>& entries, int& largest) {
  int most = largest;
  for (int k = 0; k < kLanes; ++k) {
    entries[k] = std::min(excess[k], kLargestEntry);
    most = std::max(most, excess[k]);
  }
  largest = most;
}

}  // namespace

Tables::Tables(const Sides& sides, Hints hints)
    : sides_(sides), all_{0, sides[kBottom].span.end}, hints_(admitted(std::move(hints), sides)) {
  for (const int across : {kTop, kBottom})
    for (const int down : {kLeft, kRight}) tables_[across][down - kLeft] = tabulate(across, down);
}

// Each lane has a choice of columns. The choices of rows follow each other in one split, which is
// nearly level already, since only a few rows change.
TRUCE_VECTORISED Tables::Table Tables::tabulate(int across, int down) const {
  const Side& rows = sides_[across];
  const Side& columns = sides_[down];
  Table table{.groups = (columns.choices.size() + kLanes - 1) / kLanes};
  table.entries.resize(rows.choices.size() * table.groups);
  table.largest.resize(rows.choices.size());
  for (std::size_t group = 0; group < table.groups; ++group) {
    PerLane<Lines> choices;
    std::array<Lanes, kDiagonals> offsets;
    for (int k = 0; k < kLanes; ++k) {
      const std::size_t c = std::min(group * kLanes + k, columns.choices.size() - 1);
      choices[k] = columns.choices[c];
      for (int d = 0; d < kDiagonals; ++d)
        offsets[d][k] = sign_in(across) * hints_.transfers[down][c][d];
    }
    Weights weights;
    weights.set(choices, p(), q());
    Split split(rows.span, columns.span);
    split.add(offsets);

    Transfer added{};
    for (std::size_t r = 0; r < rows.choices.size(); ++r) {
      const Lines changed = r == 0 ? ~Lines{0} : rows.choices[r] ^ rows.choices[r - 1];
      for (int row = rows.span.begin; row < rows.span.end; ++row)
        if (has(changed, row)) split.weigh(row, weights.of(rows.choices[r], row));
      const Transfer& transfer = hints_.transfers[across][r];
      Transfer more;
      for (int d = 0; d < kDiagonals; ++d) more[d] = sign_in(down) * (transfer[d] - added[d]);
      split.add(more);
      added = transfer;

      split.level(r == 0 ? 2 * all_.end : hints_.effort);
      store(split.excess(), table.entries[r * table.groups + group], table.largest[r]);
    }
  }
  return table;
}

// The transfer between the half's own quadrants cancels, which leaves those of the top and bottom.
void Tables::sift_halves(int top, int bottom, int down, int least,
                         std::vector<Bounded>& halves) const {
  Transfer offsets;
  for (int d = 0; d < kDiagonals; ++d)
    offsets[d] =
        sign_in(down) * (hints_.transfers[kTop][top][d] + hints_.transfers[kBottom][bottom][d]);
  Split split(all_, sides_[down].span);
  split.add(offsets);
  sift(std::move(split), sides_[kTop].choices[top] | sides_[kBottom].choices[bottom], least,
       halves);
}

void Tables::sift_boards(Lines rows, int least, std::vector<Bounded>& boards) const {
  sift(Split(all_, all_), rows, least, boards);
}

void Tables::sift(Split split, Lines rows, int least, std::vector<Bounded>& regions) const {
  constexpr int kRounds = 4;
  const auto too_small = [&](const Bounded& region) { return region.excess < least; };
  std::erase_if(regions, too_small);
  for (std::size_t first = 0; first < regions.size(); first += kLanes) {
    const std::span batch(&regions[first], std::min<std::size_t>(kLanes, regions.size() - first));
    PerLane<Lines> choices{};
    std::ranges::transform(batch, choices.begin(), &Bounded::columns);
    Weights weights;
    weights.set(choices, p(), q());
    for (int row = all_.begin; row < all_.end; ++row) split.weigh(row, weights.of(rows, row));
    for (int round = 0; round < kRounds && !std::ranges::all_of(batch, too_small); ++round) {
      split.level(2 * all_.end);
      const PerLane<int> excess = split.excess();
      for (std::size_t k = 0; k < batch.size(); ++k)
        batch[k].excess = std::min(batch[k].excess, excess[k]);
    }
  }
  std::erase_if(regions, too_small);
}

}  // namespace truce::bounds
