// The checker must never rule out a board that exists. Small boards are set against a search of
// every army, and large ones against planted boards.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <random>
#include <set>

#include "plugins/sdk/tests/local_host.hpp"
#include "verifier/bounds/checker.hpp"
#include "verifier/bounds/sieve.hpp"

namespace truce::bounds {
namespace {

Lines all_lines(int n) { return (std::uint64_t{1} << n) - 1; }

std::vector<Pair> all_pairs(int n) {
  std::vector<Pair> pairs;
  for (Lines rows = 0; rows <= all_lines(n); ++rows)
    for (Lines columns = 0; columns <= all_lines(n); ++columns) pairs.push_back({rows, columns});
  return pairs;
}

Block block_of(int n, Pair pair) {
  const auto counts = [n](Lines lines) {
    return Counts{std::popcount(lines & all_lines(n / 2)), n % 2 == 1 && has(lines, n / 2),
                  std::popcount(lines >> (n - n / 2))};
  };
  return {counts(pair.rows), counts(pair.columns)};
}

/// The pair in all eight orientations, each in both colours.
std::set<Pair> orientations(int n, Pair pair) {
  const auto reversed = [n](Lines lines) {
    Lines result = 0;
    for (int line = 0; line < n; ++line) result = result << 1 | (lines >> line & 1);
    return result;
  };
  std::set<Pair> all;
  for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
    pair = {pair.columns, reversed(pair.rows)};
    for (const Pair image : {pair, Pair{pair.columns, pair.rows}})
      all.insert({image, {image.rows ^ all_lines(n), image.columns ^ all_lines(n)}});
  }
  return all;
}

bool attack(Square a, Square b) {
  return a.row == b.row || a.column == b.column ||
         std::abs(a.row - b.row) == std::abs(a.column - b.column);
}

bool is_board_of(int target, const std::optional<Armies>& armies) {
  return armies && std::ssize(armies->white) >= target && std::ssize(armies->black) >= target &&
         std::ranges::none_of(armies->white, [&](Square white) {
           return std::ranges::any_of(armies->black, [&](Square it) { return attack(white, it); });
         });
}

/// The largest equal armies of a pair, by trying every army of the colour with fewer candidates.
int optimum_of(int n, Pair pair) {
  std::vector<Square> few;
  std::vector<Square> many;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      if (has(pair.rows, row) && has(pair.columns, column)) few.push_back({row, column});
      if (!has(pair.rows, row) && !has(pair.columns, column)) many.push_back({row, column});
    }
  }
  if (few.size() > many.size()) few.swap(many);
  std::vector<Lines> attackers(many.size());
  for (std::size_t i = 0; i < many.size(); ++i)
    for (std::size_t j = 0; j < few.size(); ++j) attackers[i] |= attack(many[i], few[j]) << j;
  int best = 0;
  for (Lines army = 0; army <= all_lines(few.size()); ++army) {
    const int safe = std::ranges::count_if(attackers, [&](Lines it) { return (it & army) == 0; });
    best = std::max(best, std::min(safe, std::popcount(army)));
  }
  return best;
}

std::set<Pair> kept_by(Sieve sieve, const Sides& sides) {
  std::set<Pair> kept;
  sieve.keep = [&](Pair pair) {
    kept.insert(pair);
    return false;
  };
  sieve.search(sides);
  return kept;
}

/// Hints with random amounts up to `size`, which may be far out of range.
auto wild_hints(int size) {
  return [size, random = std::minstd_rand()](const Sides& sides) mutable {
    const auto draw = [&] { return static_cast<int>(random() % (2 * size + 1)) - size; };
    Hints hints = guess_hints(sides);
    hints.p += draw();
    hints.effort = draw() % 9;
    for (std::vector<Transfer>& transfers : hints.transfers)
      for (Transfer& transfer : transfers) std::ranges::generate(transfer, draw);
    hints.transfers[random() % 4].pop_back();
    return hints;
  };
}

/// Good hints with a little more on one diagonal, which lowers a tight bound unless it cancels.
auto nudged_hints() {
  return [random = std::minstd_rand()](const Sides& sides) mutable {
    const int n = sides[kBottom].span.end;
    const int diagonal = rising(random() % n, random() % n);
    Hints hints = guess_hints(sides);
    for (Transfer& transfer : hints.transfers[random() % 4]) transfer[diagonal] += 20;
    return hints;
  };
}

TEST(Blocks, ThePartsCountEveryPair) {
  for (int n = 2; n <= 16; ++n) {
    for (const int parts : {1, 7}) {
      PairCount pairs = 0;
      for (int part = 0; part < parts; ++part)
        pairs += check(n, n * n, part, parts).pairs_ruled_out;
      EXPECT_TRUE(pairs == PairCount{1} << (2 * n)) << "n = " << n;
    }
  }
}

TEST(Blocks, EveryPairHasAnImageThatIsSearched) {
  for (int n = 2; n <= 7; ++n) {
    std::set<Pair> covered;
    for (const BlockClass& searched : block_classes(n)) {
      const Sides sides = sides_of(n, searched.block);
      for (const Lines top : sides[kTop].choices)
        for (const Lines bottom : sides[kBottom].choices)
          for (const Lines left : sides[kLeft].choices)
            for (const Lines right : sides[kRight].choices)
              covered.merge(orientations(n, {top | bottom, left | right}));
    }
    EXPECT_EQ(covered.size(), all_pairs(n).size()) << "n = " << n;
  }
}

TEST(SmallBoards, EveryPairIsDecidedRightly) {
  for (int n = 2; n <= 6; ++n) {
    for (const Pair pair : all_pairs(n)) {
      const int best = optimum_of(n, pair);
      ASSERT_FALSE(decide(n, best + 1, pair));
      ASSERT_TRUE(best == 0 || is_board_of(best, decide(n, best, pair)));
    }
  }
}

TEST(SmallBoards, TheSieveKeepsEveryBoardWhateverTheHints) {
  const std::vector<decltype(Sieve::hints)> kinds = {guess_hints, nudged_hints(),
                                                     wild_hints(32767)};
  for (int n = 3; n <= 7; ++n) {
    std::map<std::pair<Block, int>, std::set<Pair>> boards;
    for (const Pair pair : all_pairs(n))
      if (const int best = optimum_of(n, pair)) boards[{block_of(n, pair), best}].insert(pair);
    for (const auto& hints : kinds) {
      for (const auto& [where, pairs] : boards) {
        const auto& [block, target] = where;
        ASSERT_TRUE(std::ranges::includes(
            kept_by({.target = target, .hints = std::ref(hints)}, sides_of(n, block)), pairs))
            << "n = " << n << ", target " << target;
      }
    }
  }
}

// With so low a target, no excess is needed, and so the bound rules out nothing.
TEST(Divisions, LoseNoPair) {
  Sides sides = sides_of(16, {{4, 0, 4}, {4, 0, 4}});
  sides[kLeft].choices.resize(kLanes + 1);
  sides[kRight].choices.resize(1);
  int divisions = 0;
  const auto divide = [&](const Sides& whole) {
    ++divisions;
    return guess_division(whole);
  };
  EXPECT_EQ(kept_by({.target = 2, .division = divide}, sides).size(), 70 * 70 * (kLanes + 1));
  EXPECT_GT(divisions, 0);
}

TEST(Checker, RefusesWhatItCannotCheck) {
  EXPECT_THROW(check(1, 1, 0, 1), std::invalid_argument);
  EXPECT_THROW(check(33, 200, 0, 1), std::invalid_argument);
  EXPECT_THROW(check(8, 0, 0, 1), std::invalid_argument);
  EXPECT_THROW(check(8, 10, 4, 4), std::invalid_argument);
}

struct Planted {
  int value = 0;
  Pair pair;
};

/// The formula gives the record for n = 16..32.
int record_of(int n) { return 7 * n * n / 48; }

/// The boards within 3 of the record that `annealing` finds on its way there. The last is the best.
std::vector<Planted> anneal(int n, std::uint64_t seed) {
  std::vector<Planted> boards;
  LocalHost host(truce_entry, [&](std::span<const truce_piece> queens) {
    Planted board{static_cast<int>(queens.size() / 2)};
    for (const auto [row, column, army] : queens) {
      board.pair.rows |= Lines{army == 0} << row;
      board.pair.columns |= Lines{army == 0} << column;
    }
    if (board.value >= record_of(n) - 3) boards.push_back(board);
    return board.value < record_of(n);
  });
  host.solve({.size = sizeof(truce_task),
              .problem = TRUCE_PEACEABLE,
              .goal = TRUCE_BEST,
              .n = n,
              .kinds = 2,
              .threads = 1,
              .seed = seed,
              .budget_seconds = 60});
  return boards;
}

/// The pair's block, with only its own choices and up to `others` on either hand of them.
Sides sides_round(int n, Pair pair, std::array<int, 4> others) {
  Sides sides = sides_of(n, block_of(n, pair));
  for (const int side : {kTop, kBottom, kLeft, kRight}) {
    auto& [span, choices] = sides[side];
    const Lines lines = side < kLeft ? pair.rows : pair.columns;
    const Lines own = lines & all_lines(span.end) & ~all_lines(span.begin);
    const int at = std::ranges::find(choices, own) - choices.begin();
    choices.resize(std::min<int>(choices.size(), at + 1 + others[side]));
    choices.erase(choices.begin(), choices.begin() + std::max(0, at - others[side]));
  }
  return sides;
}

void expect_kept(int n, const Planted& board) {
  SCOPED_TRACE(testing::Message() << "n = " << n << ", value " << board.value);
  for (const Pair pair : orientations(n, board.pair)) {
    ASSERT_TRUE(kept_by({board.value}, sides_round(n, pair, {1, 1, 17, 17})).contains(pair));
    ASSERT_TRUE(is_board_of(board.value, decide(n, board.value, pair)));
  }
  const Sieve misled{.target = board.value, .hints = wild_hints(32767)};
  ASSERT_TRUE(kept_by(misled, sides_round(n, board.pair, {1, 1, 1, 1})).contains(board.pair));
}

TEST(PlantedBoards, AreKeptInEveryOrientation) {
  int at_record = 0;
  int below = 0;
  for (int n = 16; n <= kLargestBoard; ++n) {
    for (const int seed : {0, 1}) {
      for (const Planted& board : anneal(n, seed)) {
        ASSERT_NO_FATAL_FAILURE(expect_kept(n, board));
        ++(board.value < record_of(n) ? below : at_record);
      }
    }
  }
  EXPECT_EQ(at_record, 2 * 17);
  EXPECT_GE(below, 17);
}

TEST(Checker, FindsThePublishedOptima) {
  constexpr int kA250000[] = {0, 0, 0, 1, 2, 4, 5, 7, 9, 12, 14, 17, 21, 24, 28, 32};
  for (int n = 3; n < std::ssize(kA250000); ++n) {
    EXPECT_TRUE(is_board_of(kA250000[n], check(n, kA250000[n], 0, 1).counterexample)) << n;
    EXPECT_FALSE(check(n, kA250000[n] + 1, 0, 1).counterexample) << n;
  }
}

// With as many parts as classes, a part is one whole block, searched just as a proof searches it.
TEST(PlantedBoards, MakeTheProofOfTheRecordFail) {
  for (int n = 16; n <= kLargestBoard; ++n) {
    const Pair planted = anneal(n, 0).back().pair;
    Block least = block_of(n, planted);
    for (const Pair pair : orientations(n, planted)) least = std::min(least, block_of(n, pair));
    const std::vector<BlockClass> classes = block_classes(n);
    const int part = std::ranges::find(classes, least, &BlockClass::block) - classes.begin();
    const Finding finding = check(n, record_of(n), part, classes.size());
    ASSERT_TRUE(is_board_of(record_of(n), finding.counterexample)) << "n = " << n;
  }
}

}  // namespace
}  // namespace truce::bounds
