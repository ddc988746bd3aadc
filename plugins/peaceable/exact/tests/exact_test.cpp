#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <truce/random.hpp>
#include <truce/vectors.hpp>
#include <utility>
#include <vector>

#include "../diagonals.hpp"
#include "../sieve.hpp"

namespace exact {
namespace {

/// The pair under each symmetry of the board, with and without a colour swap.
std::set<Pair> orientations(int n, Pair pair) {
  std::set<Pair> images;
  for (int turn = 0; turn < 4; ++turn) {
    Pair turned = 0;
    for (int i = 0; i < n; ++i) {
      if (contains(pair, row_bit(i))) turned |= col_bit(n - 1 - i);
      if (contains(pair, col_bit(i))) turned |= row_bit(i);
    }
    pair = turned;
    for (const Pair image : {pair, std::rotl(pair, kMaxSize)}) {
      images.insert({image, whole_board(n) & ~image});
    }
  }
  return images;
}

std::vector<Pair> pairs_of(const Patterns& patterns) {
  std::vector<Pair> pairs = {0};
  for (const auto& choices : patterns) {
    for (const Pair start : std::exchange(pairs, {})) {
      for (const Lines pattern : choices) pairs.push_back(start | pattern);
    }
  }
  return pairs;
}

Block block_of(int n, Pair pair) {
  const auto census = [n](Lines lines) {
    const auto count = [&](int first, int last) {
      return std::popcount(lines & rows_between(first, last));
    };
    return Census{count(0, n / 2), count(n / 2, n - n / 2), count(n - n / 2, n)};
  };
  return {census(pair), census(pair >> kMaxSize)};
}

/// The patterns of the pair's block, cut down to at most `most[half]` around its own.
Patterns neighbourhood(int n, Pair pair, const Choice& most) {
  Patterns patterns = patterns_of(n, block_of(n, pair));
  for (const Half half : kHalves) {
    std::vector<Lines>& choices = patterns[half];
    const auto own = std::ranges::find(choices, pair & lines_of(n, half));
    choices.erase(choices.begin(), own - std::min<int>(own - choices.begin(), most[half] * 3 / 4));
    choices.resize(std::min<std::size_t>(choices.size(), most[half]));
  }
  return patterns;
}

/// Tries every colouring of the falling diagonals, and tabulates the rising ones.
int value_by_brute_force(int n, Pair pair) {
  int best = 0;
  for (unsigned white = 0; white < 1U << (2 * n - 1); ++white) {
    std::vector<ByArmy> on_rising(2 * n - 1);
    for (int i = 0; i < n * n; ++i) {
      const auto [row, col] = std::div(i, n);
      const bool is_white = (white >> (col - row + n - 1) & 1) != 0;
      if (!contains(is_white ? pair : ~pair, lines_through(row, col))) continue;
      ++(is_white ? on_rising[row + col].white : on_rising[row + col].black);
    }
    std::vector<int> most_black(n * n + 1, -n * n);  // with at least this many white queens
    most_black[0] = 0;
    for (const ByArmy queens : on_rising) {
      for (int w = n * n; w >= 0; --w) {
        const int if_white = most_black[std::max(0, w - queens.white)];
        most_black[w] = std::max(most_black[w] + queens.black, if_white);
      }
    }
    while (most_black[best + 1] > best) ++best;
  }
  return best;
}

int value_of(DiagonalSearch& search, Pair pair) {
  int value = 0;
  while (const auto labelling = search.find(pair, value + 1)) {
    value = static_cast<int>(labelling->board().size() / 2);
  }
  return value;
}

constexpr std::array kWidths = {"128", "256"};

/// What the sieve keeps, with the widest vectors up to `bits` that the processor has.
std::set<Pair> sifted(int n, const Patterns& patterns, int target, const char* bits) {
  static const char* allowed = nullptr;
  allowed = bits;
  const truce_host host{.option = [](const truce_host*, const char*) { return allowed; }};
  std::set<Pair> kept;
  truce::with_widest_vectors(truce::Host(&host), [&](auto width) {
    make_sieve<width>(n, [] {})->sift(patterns, target, [&](Pair pair) { kept.insert(pair); });
  });
  return kept;
}

TEST(Blocks, StandForEveryPairOnce) {
  for (int n = 1; n <= 7; ++n) {
    std::set<Pair> all;
    for_each_block_class(n, [&](Block block, int class_size) {
      const Patterns patterns = patterns_of(n, block);
      const auto before = std::ssize(all);
      for (const Pair pair : pairs_of(patterns)) all.merge(orientations(n, pair));
      EXPECT_EQ(std::ssize(all) - before, class_size * size_of(patterns));
    });
    EXPECT_EQ(all.size(), 1U << (2 * n));
  }
}

TEST(OnePair, TheSearchAgreesWithBruteForce) {
  truce::Random random(1);
  for (int n = 2; n <= 7; ++n) {
    DiagonalSearch search(n, [] {});
    for (int i = 0; i < (n < 7 ? 100 : 20); ++i) {
      const Pair pair = random.next() & whole_board(n);
      const int value = value_by_brute_force(n, pair);
      ASSERT_EQ(value_of(search, pair), value) << n << ' ' << pair;
    }
  }
}

/// Sifts at every target from `floor` up to one that no pair of the patterns can meet.
void expect_good_pairs_kept(int n, const Patterns& patterns, int floor) {
  DiagonalSearch search(n, [] {});
  std::vector<Pair> good = pairs_of(patterns);
  for (int target = floor; !good.empty(); ++target) {
    std::erase_if(good, [&](Pair pair) { return !search.find(pair, target); });
    ASSERT_TRUE(target > floor || !good.empty());
    for (const char* bits : kWidths) {
      const std::set<Pair> kept = sifted(n, patterns, target, bits);
      for (const Pair pair : good) ASSERT_TRUE(kept.contains(pair)) << n << ' ' << pair;
    }
  }
}

/// Expects the sieve and the search to accept just the pairs for which `reaches` holds.
void expect_whole_search_agrees(int n, int target, auto reaches) {
  DiagonalSearch search(n, [] {});
  int accepted = 0;
  for_each_block_class(n, [&](Block block, int) {
    const Patterns patterns = patterns_of(n, block);
    const std::set<Pair> kept = sifted(n, patterns, target, kWidths.back());
    for (const Pair pair : pairs_of(patterns)) {
      const bool found = kept.contains(pair) && search.find(pair, target);
      ASSERT_EQ(found, reaches(pair)) << pair;
      accepted += found ? 1 : 0;
    }
  });
  EXPECT_GT(accepted, 20);
}

// The targets are at or just below the best values, so that many pairs come close.
TEST(WholeSearch, AgreesWithBruteForce) {
  expect_whole_search_agrees(6, 5, [](Pair pair) { return value_by_brute_force(6, pair) >= 5; });
}

TEST(WholeSearch, LosesNoPairToTheSieve) {
  DiagonalSearch search(9, [] {});
  expect_whole_search_agrees(9, 11, [&](Pair pair) { return search.find(pair, 11).has_value(); });
}

TEST(Sieve, KeepsEveryGoodPairAmongManyGroupsOfRows) {
  for (const int n : {24, 27, 31, 32}) {
    const Pair pair =
        cols_between(0, n / 2) | rows_between(n / 4, n / 2) | rows_between(3 * n / 4, n);
    DiagonalSearch search(n, [] {});
    const int value = value_of(search, pair);
    expect_good_pairs_kept(n, neighbourhood(n, pair, {800, 2, 1, 1}), value);
    expect_good_pairs_kept(n, neighbourhood(n, pair, {2, 800, 1, 1}), value);
  }
}

// In these two tests the excess needed lies outside the range to which the lanes clamp it.
TEST(Sieve, KeepsEveryPairWhenTheTargetNeedsNoExcess) {
  const Patterns patterns = neighbourhood(32, 0x3c5a96a5'6699a55a, {20, 3, 2, 2});
  for (const char* bits : kWidths) {
    for (const int target : {1, 50, 100, 128}) {
      EXPECT_EQ(std::ssize(sifted(32, patterns, target, bits)), size_of(patterns)) << target;
    }
  }
}

TEST(Sieve, KeepsAPairWhoseExcessFillsTheLanesHoweverHighTheTarget) {
  // With 361 and 144 candidates, a target of 135 or more needs an excess of over 32 queens. This
  // pair has about 34, which the lanes cannot tell from any larger amount.
  constexpr Pair kLopsided = 0x3baaaeea'2aeaeeae;
  const Patterns patterns = neighbourhood(31, kLopsided, {20, 20, 4, 4});
  for (const char* bits : kWidths) {
    for (const int target : {130, 136, 144}) {
      const std::set<Pair> kept = sifted(31, patterns, target, bits);
      EXPECT_TRUE(kept.contains(kLopsided)) << target;
      EXPECT_LT(std::ssize(kept), size_of(patterns) / 10) << target;
    }
  }
}

struct Published {
  int n;
  Pair pair;
  int value;
};

Published read_board(const std::vector<std::string>& rows) {
  Published board{.n = static_cast<int>(rows.size())};
  std::map<char, int> count;
  for (int i = 0; i < board.n * board.n; ++i) {
    const auto [row, col] = std::div(i, board.n);
    ++count[rows[row][col]];
    if (rows[row][col] == 'W') board.pair |= lines_through(row, col);
  }
  board.value = std::min(count['W'], count['B']);
  return board;
}

/// Every square grid of W, B and dots in the files of OEIS A250000.
std::vector<Published> published_boards(const std::filesystem::path& folder) {
  std::vector<Published> boards;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.path().filename().string().substr(1).starts_with("250000")) continue;
    std::ifstream file(entry.path());
    std::vector<std::string> rows;
    for (std::string line; std::getline(file, line);) {
      std::erase_if(line, [](char c) { return c == ' ' || c == '|' || c == '\r'; });
      rows.push_back(line);
      if (line.empty() || line.find_first_not_of(".WB") != std::string::npos) rows.clear();
      if (!rows.empty() && rows.size() == line.size()) {
        boards.push_back(read_board(std::exchange(rows, {})));
      }
    }
  }
  return boards;
}

class PublishedBoards : public testing::Test {
 protected:
  void SetUp() override {
    const char* data = std::getenv("TRUCE_SHARED_DATA");
    const auto shared = std::filesystem::path(__FILE__).parent_path() / "../../../../../shared";
    const auto folder = (data != nullptr ? data : shared / "data") / "boards";
    if (!is_directory(folder)) GTEST_SKIP() << folder << " is absent";
    boards = published_boards(folder);
    ASSERT_GE(boards.size(), 30);
  }

  std::vector<Published> boards;
};

TEST_F(PublishedBoards, AreKeptAndFoundInEveryOrientation) {
  for (const auto [n, original, value] : boards) {
    DiagonalSearch search(n, [] {});
    for (const Pair pair : orientations(n, original)) {
      EXPECT_TRUE(search.find(pair, value)) << n << ' ' << pair;
      const Patterns patterns = neighbourhood(n, pair, {20, 20, 4, 4});
      for (const char* bits : kWidths) {
        EXPECT_TRUE(sifted(n, patterns, value, bits).contains(pair)) << n << ' ' << pair;
      }
    }
  }
}

TEST_F(PublishedBoards, AreKeptFromTheWholeBlockThatAProofSearches) {
  for (const Published& board : boards) {
    const auto block = [&](Pair pair) { return block_of(board.n, pair); };
    const Pair pair = std::ranges::min(orientations(board.n, board.pair), {}, block);
    const Patterns patterns = patterns_of(board.n, block(pair));
    EXPECT_TRUE(sifted(board.n, patterns, board.value, kWidths.back()).contains(pair)) << board.n;
  }
}

}  // namespace
}  // namespace exact
