#include "../rebuild.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <truce/random.hpp>
#include <tuple>

#include "../position.hpp"

namespace truce::ruin {
namespace {

using Queens = std::set<std::tuple<int, int, Army>>;

Queens queens_outside(const Position& position, Region region) {
  Queens queens;
  position.labelling().for_each_queen([&](int row, int col, Army army) {
    if (row < region.top || row >= region.bottom || col < region.left || col >= region.right) {
      queens.emplace(row, col, army);
    }
  });
  return queens;
}

TEST(Position, KeepsItsArmiesRightThroughAnyFlips) {
  Random random(1);
  for (int n = 1; n <= 20; ++n) {
    Position position(n);
    for (int flip = 0; flip < 200; ++flip) {
      position.flip(random.below(position.lines()));
      const Queens queens = queens_outside(position, {});
      const auto black = std::ranges::count(queens, kBlack, [](auto q) { return std::get<2>(q); });
      ASSERT_EQ(position.armies().black, black);
      ASSERT_EQ(position.armies().total(), queens.size());
    }
  }
}

TEST(Rebuild, ChangesTheCornerAndLeavesTheRestStanding) {
  constexpr int kSize = 20;
  Random random(2);
  Position position(kSize);
  recreate(position, ruin(position, {0, kSize, 0, kSize}, random), 0.5, random);

  int changes = 0;
  for (int step = 0; step < 300; ++step) {
    const Region corner = Region::random_corner(kSize, random);
    const Position before = position;
    recreate(position, ruin(position, corner, random), 0.5, random);
    ASSERT_TRUE(
        std::ranges::includes(queens_outside(position, corner), queens_outside(before, corner)));
    changes += queens_outside(position, {}) == queens_outside(before, {}) ? 0 : 1;
  }
  EXPECT_GT(changes, 30);
}

}  // namespace
}  // namespace truce::ruin
