// The bound rests on two invariants. A slip in either would seldom change an answer, so they are
// checked directly, against weights worked out here.
#include "../seams.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace exact {
namespace {

constexpr ByArmy kWeights = {200, kMaxWeight - 200};

int weight_of(Pair pair, Square square) {
  const int white_lines = std::popcount(pair & lines_through(square.row, square.col));
  return std::array{-kWeights.black, 0, kWeights.white}[white_lines];
}

/// Each weight is split with its sign kept, and the transfers on each diagonal cancel.
void expect_sound(const std::deque<Split<Lanes>>& regions, int n, Pair pair, int lane) {
  std::array<int, kDiagonals> transferred{};
  int squares = 0;
  for (const Split<Lanes>& split : regions) {
    std::array<int, kDiagonals> shares{};
    int excess = 0;
    for (int i = 0; const Square square : split.squares()) {
      const int falling = split.share(i, square.falling)[lane];
      const int rising = split.share(i++, square.rising)[lane];
      ASSERT_EQ(falling + rising, weight_of(pair, square));
      ASSERT_GE(falling * rising, 0);
      shares[square.falling] += falling;
      shares[square.rising] += rising;
      ++squares;
    }
    for (int diagonal = 0; diagonal < kDiagonals; ++diagonal) {
      transferred[diagonal] += split.sum(diagonal)[lane] - shares[diagonal];
      excess += magnitude<int>(split.sum(diagonal)[lane]);
    }
    ASSERT_EQ(split.excess(in_every_lane(kMaxExcess))[lane], std::min(excess, kMaxExcess));
  }
  ASSERT_EQ(squares, n * n);
  ASSERT_EQ(transferred, (std::array<int, kDiagonals>{}));
}

/// Walks through the first column patterns of a random block, as the tables do.
void expect_sound_walk(int n, const std::vector<Lines>& cut, truce::Random& random) {
  const auto census = [&] {
    return Census{random.below(n / 2 + 1), random.below(n % 2 + 1), random.below(n / 2 + 1)};
  };
  Patterns patterns = patterns_of(n, {census(), census()});
  for (auto& choices : patterns) choices.resize(std::min<std::size_t>(choices.size(), 12));
  Seams seams(n);
  seams.prepare(patterns, kWeights, [] {});

  Choices choices{};
  for (Choice& choice : choices) {
    for (const Half half : {kTop, kBottom}) choice[half] = random.below(seams.pattern_count(half));
  }
  std::deque<Split<Lanes>> regions;
  for (const Lines region : cut) seams.load(regions.emplace_back(n, region), choices);

  for (const Half half : {kLeft, kRight}) {
    for (int to = 1; to < seams.pattern_count(half); ++to) {
      for (Choice& choice : choices) choice[half] = to;
      for (Split<Lanes>& split : regions) {
        if (contains(split.region(), lines_of(n, half))) seams.advance(split, half, to);
        if (random.below(2) == 0) split.level();
      }
      const int lane = random.below(kLanes);
      expect_sound(regions, n, seams.pair(choices[lane]), lane);
    }
  }
}

TEST(Seams, EveryWayOfCuttingTheBoardKeepsTheInvariants) {
  truce::Random random(1);
  for (int n = 2; n <= kMaxSize; ++n) {
    SCOPED_TRACE(n);
    const auto [top, bottom, left, right] = std::array{lines_of(n, kTop), lines_of(n, kBottom),
                                                       lines_of(n, kLeft), lines_of(n, kRight)};
    for (int round = 0; round < 4; ++round) {
      expect_sound_walk(n, {top | left, top | right, bottom | left, bottom | right}, random);
      expect_sound_walk(n, {top | left | right, bottom | left, bottom | right}, random);
      expect_sound_walk(n, {top | left, top | right, bottom | left | right}, random);
      expect_sound_walk(n, {whole_board(n)}, random);
    }
  }
}

}  // namespace
}  // namespace exact
