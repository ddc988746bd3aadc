#include "sieve.hpp"

#include <algorithm>
#include <optional>

#include "tables.hpp"

namespace truce::bounds {
namespace {

/// A choice of the top and of the bottom side, and the largest bounds of the two halves with them.
struct Rows {
  int top = 0;
  int bottom = 0;
  int left = 0;
  int right = 0;
  int opposite(int down) const { return down == kLeft ? right : left; }
};

TRUCE_VECTORISED int largest_sum(Entries upper, Entries lower) {
  PerLane<std::uint16_t> largest{};
  for (std::size_t group = 0; group < upper.size(); ++group)
    for (int k = 0; k < kLanes; ++k)
      largest[k] = std::max<std::uint16_t>(largest[k], upper[group][k] + lower[group][k]);
  std::uint16_t result = 0;
  for (const std::uint16_t lane : largest) result = std::max(result, lane);
  return result;
}

/// Step 1: the choices of rows for which some columns bring the four entries up to `need`.
std::vector<Rows> possible_rows(const Sides& sides, const Tables& tables, int need) {
  std::vector<Rows> possible;
  for (int top = 0; top < std::ssize(sides[kTop].choices); ++top) {
    const int above = tables.largest(kTop, kLeft, top) + tables.largest(kTop, kRight, top);
    for (int bottom = 0; bottom < std::ssize(sides[kBottom].choices); ++bottom) {
      const int below =
          tables.largest(kBottom, kLeft, bottom) + tables.largest(kBottom, kRight, bottom);
      if (above + below < need) continue;
      const auto largest = [&](int down) {
        return largest_sum(tables.entries(kTop, down, top), tables.entries(kBottom, down, bottom));
      };
      const Rows rows{top, bottom, largest(kLeft), largest(kRight)};
      if (rows.left + rows.right >= need) possible.push_back(rows);
    }
  }
  return possible;
}

/// Step 2: calls `visit(choice, bound)` for the choices of one half that can reach `need` with the
/// best of the other half.
template <typename Visit>
void for_possible_columns(const Sides& sides, const Tables& tables, int need, const Rows& rows,
                          int down, Visit visit) {
  const Entries upper = tables.entries(kTop, down, rows.top);
  const Entries lower = tables.entries(kBottom, down, rows.bottom);
  const int least = need - rows.opposite(down);
  const int size = sides[down].choices.size();
  for (int group = 0; group < std::ssize(upper); ++group) {
    if (largest_sum(upper.subspan(group, 1), lower.subspan(group, 1)) < least) continue;
    for (int k = 0; k < std::min(kLanes, size - group * kLanes); ++k) {
      const int bound = upper[group][k] + lower[group][k];
      if (bound >= least) visit(group * kLanes + k, bound);
    }
  }
}

/// Step 3: bounds the halves of these rows again, then whole boards. Returns the boards that
/// remain.
std::vector<Bounded> possible_boards(const Sides& sides, const Tables& tables, int need,
                                     Rows rows) {
  std::array<std::vector<Bounded>, 4> halves;
  for (const int down : {kLeft, kRight})
    for_possible_columns(sides, tables, need, rows, down, [&](int choice, int bound) {
      halves[down].push_back({sides[down].choices[choice], bound});
    });
  const int fewer = halves[kLeft].size() < halves[kRight].size() ? kLeft : kRight;
  const int more = kLeft + kRight - fewer;
  tables.sift_halves(rows.top, rows.bottom, fewer, need - rows.opposite(fewer), halves[fewer]);
  if (halves[fewer].empty()) return {};
  const int best = std::ranges::max(halves[fewer], {}, &Bounded::excess).excess;
  tables.sift_halves(rows.top, rows.bottom, more, need - best, halves[more]);

  std::vector<Bounded> boards;
  for (const Bounded& left : halves[kLeft])
    for (const Bounded& right : halves[kRight])
      if (left.excess + right.excess >= need)
        boards.push_back({left.columns | right.columns, left.excess + right.excess});
  tables.sift_boards(sides[kTop].choices[rows.top] | sides[kBottom].choices[rows.bottom], need,
                     boards);
  return boards;
}

/// The choices that steps 1 and 2 leave, and whether step 3 would cost more than new tables.
struct Remainder {
  Sides sides;
  bool costly = false;
};

Remainder remainder_of(const Sides& sides, const Tables& tables, int need,
                       const std::vector<Rows>& possible) {
  std::array<std::vector<char>, 4> left_in;
  for (const int side : {kTop, kBottom, kLeft, kRight})
    left_in[side].resize(sides[side].choices.size());
  std::size_t work = 0;  // a rough guess, on which only the speed depends
  for (const Rows& rows : possible) {
    left_in[kTop][rows.top] = left_in[kBottom][rows.bottom] = 1;
    std::array<std::size_t, 4> count{};
    for (const int down : {kLeft, kRight})
      for_possible_columns(sides, tables, need, rows, down, [&](int choice, int /*bound*/) {
        left_in[down][choice] = 1;
        ++count[down];
      });
    work += kLanes + std::min(count[kLeft], count[kRight]) + count[kLeft] * count[kRight] / 256;
  }
  Remainder remainder;
  for (const int side : {kTop, kBottom, kLeft, kRight}) {
    remainder.sides[side].span = sides[side].span;
    for (std::size_t i = 0; i < left_in[side].size(); ++i)
      if (left_in[side][i]) remainder.sides[side].choices.push_back(sides[side].choices[i]);
  }
  const std::size_t entries = (left_in[kTop].size() + left_in[kBottom].size()) *
                              (left_in[kLeft].size() + left_in[kRight].size() + 4 * kLanes);
  remainder.costly = work > 100'000 + entries / 2;
  return remainder;
}

/// Two smaller searches that hold all the pairs of `sides`, unless the division leaves one empty.
std::optional<std::array<Sides, 2>> divided(const Sides& sides, const Division& division) {
  std::array<Sides, 2> parts{sides, sides};
  const auto in_first = [&](Lines c) { return std::ranges::binary_search(division.first, c); };
  std::vector<Lines>& first = parts[0].at(division.side).choices;
  std::vector<Lines>& second = parts[1].at(division.side).choices;
  std::erase_if(first, std::not_fn(in_first));
  std::erase_if(second, in_first);
  if (first.empty() || second.empty()) return std::nullopt;
  return parts;
}

}  // namespace

bool Sieve::search(const Sides& sides) const {
  const Candidates candidates = candidates_of(sides);
  if (candidates.white < target || candidates.black < target) return false;

  std::optional<Tables> tables(std::in_place, sides, hints(sides));
  const int need = needed_excess(target, candidates, tables->p(), tables->q());
  const std::vector<Rows> possible = possible_rows(sides, *tables, need);

  // Fewer choices have a closer average, and so better hints.
  if (const Remainder rest = remainder_of(sides, *tables, need, possible); rest.costly) {
    if (const auto parts = divided(rest.sides, division(rest.sides))) {
      tables.reset();
      return search((*parts)[0]) || search((*parts)[1]);
    }
  }
  for (const Rows& rows : possible) {
    const Lines white_rows = sides[kTop].choices[rows.top] | sides[kBottom].choices[rows.bottom];
    for (const Bounded& board : possible_boards(sides, *tables, need, rows))
      if (keep({white_rows, board.columns})) return true;
  }
  return false;
}

}  // namespace truce::bounds
