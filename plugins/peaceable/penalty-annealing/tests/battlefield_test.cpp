#include "../battlefield.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <span>
#include <truce/random.hpp>

namespace truce::penalty {
namespace {

int attacking_pairs(std::span<const truce_piece> board) {
  int pairs = 0;
  for (const truce_piece& white : board) {
    for (const truce_piece& black : board) {
      const int down = std::abs(white.row - black.row);
      const int across = std::abs(white.col - black.col);
      if (white.kind < black.kind && (down == 0 || across == 0 || down == across)) ++pairs;
    }
  }
  return pairs;
}

TEST(Battlefield, CountsAttacksThroughEveryKindOfMove) {
  Random random(1);
  const auto toss = [&](int /*army_gain*/, int /*attack_gain*/) { return random.below(2) == 0; };
  for (int n = 1; n <= 9; ++n) {
    Battlefield field(n);
    for (int round = 0; round < 500; ++round) {
      field.recruit(random, toss);
      field.move_queen(random, toss);
      field.swap_colours(random, toss);
      field.dismiss(random, toss);
      ASSERT_EQ(field.attacks(), attacking_pairs(field.board())) << "n = " << n;
    }
  }
}

}  // namespace
}  // namespace truce::penalty
