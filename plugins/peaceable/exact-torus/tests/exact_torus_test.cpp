#include <dlfcn.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>
#include <truce/army_sizes.hpp>
#include <truce/random.hpp>
#include <truce/vectors.hpp>
#include <utility>
#include <vector>

#include "../classes.hpp"
#include "../diagonals.hpp"
#include "../sieve.hpp"
#include "plugins/sdk/tests/local_host.hpp"

namespace exact_torus {
namespace {

using Board = std::vector<truce_piece>;

void never_stop() {}
int modulo(int value, int n) { return (value % n + n) % n; }

struct Colouring {
  Pair pair{};
  Lines diagonals = 0;
  Lines anti_diagonals = 0;
};

truce::ArmySizes count_queens(int n, const Colouring& lines) {
  truce::ArmySizes sizes;
  for (int row = 0; row < n; ++row) {
    for (int col = 0; col < n; ++col) {
      const std::array white = {contains(lines.pair.rows, row), contains(lines.pair.cols, col),
                                contains(lines.diagonals, modulo(col - row, n)),
                                contains(lines.anti_diagonals, modulo(col + row, n))};
      const auto count = std::ranges::count(white, true);
      sizes += {count == 4 ? 1 : 0, count == 0 ? 1 : 0};
    }
  }
  return sizes;
}

/// Only the lines of the white queens are white.
Colouring colouring_of(int n, const Board& board) {
  Colouring lines;
  for (const auto [row, col, army] : board) {
    if (army != truce::kWhite) continue;
    lines.pair.rows |= 1U << row;
    lines.pair.cols |= 1U << col;
    lines.diagonals |= 1U << modulo(col - row, n);
    lines.anti_diagonals |= 1U << modulo(col + row, n);
  }
  return lines;
}

/// Sparse, dense, striped or even at random.
Lines random_lines(int n, truce::Random& random) {
  const std::uint64_t a = random.next();
  const std::uint64_t b = random.next();
  const std::array<std::uint64_t, 8> kinds = {0, ~0ULL, a & b, a | b, 0x55555555, a, a, a};
  return kinds[random.below(kinds.size())] & all_lines(n);
}

Colouring random_colouring(int n, truce::Random& random) {
  const auto lines = [&] { return random_lines(n, random); };
  return {{lines(), lines()}, lines(), lines()};
}

/// The sieve, at each width that the processor has, and the search must both keep the case.
void expect_kept(int n, Pair pair, int white_diagonals, int target) {
  SCOPED_TRACE(testing::Message() << "n " << n << ", rows " << pair.rows << ", cols " << pair.cols
                                  << ", diagonals " << white_diagonals << ", target " << target);
  for (const char* width : {"128", "256", "512"}) {
    static const char* option = nullptr;
    option = width;
    const truce_host host{.option = [](const truce_host*, const char*) { return option; }};
    bool kept = false;
    const auto sieve = truce::with_widest_vectors(truce::Host(&host), [&](auto bits) {
      return make_sieve<bits>(
          n, [&](const Case& item) { kept |= item.white_diagonals == white_diagonals; });
    });
    sieve->add(pair, target);
    sieve->flush();
    EXPECT_TRUE(kept) << width << " bits";
  }

  const auto found = DiagonalSearch(n, never_stop).find({n, pair, white_diagonals}, target);
  ASSERT_TRUE(found.has_value());
  EXPECT_GE(count_queens(n, colouring_of(n, found.value_or(truce::Labelling(n)).board())).value(),
            target);
}

TEST(TorusClasses, TheImagesOfThePairsThatAreLeftAreAllThePairs) {
  for (int n = 1; n <= 9; ++n) {
    const auto mapped = [n](Lines lines, int factor, int shift) {
      Lines image = 0;
      for (int i = 0; i < n; ++i) image |= ((lines >> i) & 1) << modulo(i * factor + shift, n);
      return image;
    };
    std::vector<Pair> open;
    std::int64_t copies = 0;
    const std::vector<Class> classes = classes_of(n, never_stop);
    for (std::size_t index = 0; index < classes.size(); ++index) {
      for_each_pair(classes, index, [&](Pair pair, std::int64_t count) {
        open.push_back(pair);
        copies += count;
      });
    }

    std::vector<bool> reached(1U << (2 * n));
    while (!open.empty()) {
      const auto [rows, cols] = open.back();
      open.pop_back();
      if (reached[(rows << n) | cols]) continue;
      reached[(rows << n) | cols] = true;
      open.insert(open.end(), {{cols, rows},
                               {mapped(rows, 1, 1), cols},
                               {mapped(rows, -1, 0), cols},
                               {rows ^ all_lines(n), cols ^ all_lines(n)}});
      for (int by = 2; by < n; ++by) {
        if (std::gcd(by, n) == 1) open.push_back({mapped(rows, by, 0), mapped(cols, by, 0)});
      }
    }
    EXPECT_EQ(std::ranges::count(reached, false), 0) << n;
    EXPECT_EQ(copies, reached.size()) << n;
  }
}

TEST(TorusForm, AddsUpToTheWeightedArmies) {
  truce::Random random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const int n = 1 + trial % kMaxSize;
    const Colouring lines = random_colouring(n, random);
    const Case item(n, lines.pair, std::popcount(lines.diagonals));
    Form<int> form{};
    fill_form(n, form, [&](auto field) { return static_cast<int>(field(item)); });

    const auto sign = [n](Lines white, int i) { return i == n || contains(white, i) ? 1 : -1; };
    int sum = item.constant;
    std::array<int, 2> half_norms{};
    for (int i = 0; i <= n; ++i) {
      for (int j = 0; j <= n; ++j) {
        sum += sign(lines.diagonals, i) * form[i][j] * sign(lines.anti_diagonals, j);
        half_norms[i < (n + 1) / 2 ? 0 : 1] += std::abs(form[i][j]);
      }
    }
    const auto [white, black] = count_queens(n, lines);
    const int p = item.white_weight;
    ASSERT_TRUE(p >= 0 && p <= kTotalWeight);
    ASSERT_EQ(sum, 4 * (p * white + (kTotalWeight - p) * black));
    ASSERT_LE(std::ranges::max(half_norms), kMaxHalfNorm);
  }
}

TEST(TorusCases, AgreeWithEveryColouringOfTheDiagonals) {
  truce::Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const int n = 4 + trial % 4;
    const Pair pair = random_colouring(n, random).pair;
    std::vector<int> best(n + 1);
    for (Lines diagonals = 0; diagonals <= all_lines(n); ++diagonals) {
      int& value = best[std::popcount(diagonals)];
      for (Lines anti_diagonals = 0; anti_diagonals <= all_lines(n); ++anti_diagonals) {
        value = std::max(value, count_queens(n, {pair, diagonals, anti_diagonals}).value());
      }
    }
    for (int white = 0; white <= n; ++white) {
      if (best[white] > 0) expect_kept(n, pair, white, best[white]);
      EXPECT_FALSE(DiagonalSearch(n, never_stop).find({n, pair, white}, best[white] + 1));
    }
  }
}

TEST(TorusCases, TheSieveKeepsTheBestBoardOfEachCase) {
  truce::Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const int n = 8 + trial % 10;
    const Pair pair = random_colouring(n, random).pair;
    DiagonalSearch search(n, never_stop);
    for (int white = 0; white <= n; ++white) {
      int best = 0;
      while (search.find({n, pair, white}, best + 1)) ++best;
      if (best > 0) expect_kept(n, pair, white, best);
    }
  }
}

/// The first board that the annealer finds with at least this many queens a side.
Board annealed(int n, int value) {
  const auto* plugin =
      static_cast<const truce_plugin*>(dlsym(dlopen(ANNEALING_PLUGIN, RTLD_NOW), "truce_entry"));
  Board board;
  truce::LocalHost host(*plugin, [&](std::span<const truce_piece> pieces) {
    board.assign(pieces.begin(), pieces.end());
    return std::ssize(board) / 2 < value;
  });
  host.solve({sizeof(truce_task), TRUCE_PEACEABLE, TRUCE_BEST, n, 2, TRUCE_TORUS});
  return board;
}

/// Each bit of `moves` asks for one symmetry.
truce_piece moved(truce_piece queen, Lines moves) {
  auto [row, col, army] = queen;
  if (contains(moves, 0)) army = 1 - army;
  if (contains(moves, 1)) row = -row;
  if (contains(moves, 2)) std::swap(row, col);
  if (contains(moves, 3)) return {row - col, row + col, army};
  return {row, col, army};
}

/// The board under every multiplier and reflection, with and without a colour swap and, for odd n,
/// a turn by 45 degrees. Each image is shifted at random.
std::vector<Board> images_of(int n, const Board& board, truce::Random& random) {
  std::vector<Board> images;
  for (int factor = 1; factor < n; ++factor) {
    if (std::gcd(factor, n) != 1) continue;
    for (Lines moves = 0; moves < (n % 2 == 1 ? 16U : 8U); ++moves) {
      const int down = random.below(n);
      const int right = random.below(n);
      for (truce_piece& queen : images.emplace_back(board)) {
        const auto [row, col, army] = moved(queen, moves);
        queen = {modulo(row * factor + down, n), modulo(col * factor + right, n), army};
      }
    }
  }
  return images;
}

TEST(TorusCases, KeepEveryPlantedBoard) {
  truce::Random random(4);
  const std::set<std::pair<int, int>> best_known = {
      {13, 16}, {15, 20}, {16, 32}, {17, 28}, {18, 42}, {19, 32}, {20, 51},
      {21, 40}, {22, 64}, {23, 48}, {25, 56}, {26, 90}, {27, 66}};
  for (const auto& [n, value] : best_known) {
    for (const Board& board : images_of(n, annealed(n, value), random)) {
      const Colouring lines = colouring_of(n, board);
      ASSERT_GE(count_queens(n, lines).value(), value);
      expect_kept(n, lines.pair, std::popcount(lines.diagonals), value);
    }
  }
}

}  // namespace
}  // namespace exact_torus
