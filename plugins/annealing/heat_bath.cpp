// The move: give one line to the army that bids most for it, after noise.
#include "heat_bath.hpp"

#include <algorithm>
#include <truce/vectors.hpp>

namespace truce::annealing {
namespace {

template <int Armies>
using Counts = std::array<Lanes<std::uint8_t>, Armies>;

/// Steps through the lines of another family that cross a line, square by square.
struct Crossing {
  const Lanes<Label>* line;
  int step;
};

template <int Armies>
void count(Counts<Armies>& counts, int squares, Crossing a, Crossing b, Crossing c) {
  for (int square = 0; square < squares; ++square) {
    for (int lane = 0; lane < kLanes; ++lane) {
      const Label agreed = a.line[square * a.step][lane] & b.line[square * b.step][lane] &
                           c.line[square * c.step][lane];
      for (int army = 0; army < Armies; ++army) counts[army][lane] += agreed == 1 << army;
    }
  }
}

template <int Armies>
Counts<Armies> offers(const Replicas& replicas, Family family, int first) {
  const auto& [rows, cols, diagonals, antis] = replicas.labels;
  const Board board = replicas.board;
  const int last = board.n - 1;
  Counts<Armies> counts{};
  for (int line = first; line < board.lines(family); line += board.period(family)) {
    const int low = std::max(line - last, 0);
    const int high = std::min(line, last);
    const int squares = family < kDiagonals ? board.n : high - low + 1;
    switch (family) {
      case kRows:
        count<Armies>(counts, squares, {cols.data(), 1}, {&diagonals[last - line], 1},
                      {&antis[line], 1});
        break;
      case kCols:
        count<Armies>(counts, squares, {rows.data(), 1}, {&diagonals[last + line], -1},
                      {&antis[line], 1});
        break;
      case kDiagonals:
        count<Armies>(counts, squares, {&rows[last - high], 1}, {&cols[low], 1},
                      {&antis[last - high + low], 2});
        break;
      case kAntiDiagonals:
        count<Armies>(counts, squares, {&rows[high], -1}, {&cols[low], 1},
                      {&diagonals[last - high + low], 2});
        break;
    }
  }
  return counts;
}

template <int Armies>
void sweep_armies(Replicas& replicas, Climate climate, Random& random) {
  const Board board = replicas.board;
  std::array<Lanes<float>, Armies> sizes{};
  for (int row = 0; row < board.n; ++row) {
    const Counts<Armies> counts = offers<Armies>(replicas, kRows, row);
    for (int army = 0; army < Armies; ++army) {
      for (int lane = 0; lane < kLanes; ++lane) {
        sizes[army][lane] +=
            replicas.labels[kRows][row][lane] == 1 << army ? counts[army][lane] : 0;
      }
    }
  }
  Lanes<std::uint32_t> noise;
  for (auto& state : noise) state = random.next() | 1;
  for (const Family family : kFamilies) {
    auto& lines = replicas.labels[family];
    for (int line = 0; line < board.period(family); ++line) {
      const Counts<Armies> counts = offers<Armies>(replicas, family, line);
      Lanes<Label> labels = lines[line];
      for (int lane = 0; lane < kLanes; ++lane) {
        float total = 0;
        for (int army = 0; army < Armies; ++army) total += sizes[army][lane];
        float best = -1e30F;
        int winner = 0;
        for (int army = 0; army < Armies; ++army) {
          const float gain = counts[army][lane];
          sizes[army][lane] -= labels[lane] == 1 << army ? gain : 0;
          noise[lane] *= 0x2c9277b5;
          const float luck = static_cast<float>(static_cast<std::int32_t>(noise[lane])) * 0x1p-30F;
          const float lead = sizes[army][lane] - total / Armies;
          const float bid =
              gain * (1 - climate.balance * (2 * lead + gain)) + climate.temperature * luck;
          winner = bid > best ? 1 << army : winner;
          best = std::max(best, bid);
        }
        labels[lane] = winner;
        for (int army = 0; army < Armies; ++army) {
          sizes[army][lane] += labels[lane] == 1 << army ? counts[army][lane] : 0;
        }
      }
      for (int same = line; same < board.lines(family); same += board.period(family))
        lines[same] = labels;
    }
  }
  std::ranges::copy(sizes, replicas.sizes.begin());
}

}  // namespace

template <>
void sweep<kVectorBits>(Replicas& replicas, Climate climate, Random& random) {
  constexpr std::array kSweeps = {sweep_armies<2>, sweep_armies<3>, sweep_armies<4>,
                                  sweep_armies<5>, sweep_armies<6>, sweep_armies<7>,
                                  sweep_armies<8>};
  kSweeps[replicas.board.armies - 2](replicas, climate, random);
}

}  // namespace truce::annealing
