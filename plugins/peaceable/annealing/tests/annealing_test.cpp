#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <truce/random.hpp>
#include <vector>

#include "plugins/peaceable/annealing/heat_bath.hpp"
#include "plugins/sdk/tests/local_host.hpp"

namespace truce::annealing {
namespace {

constexpr Climate kMild{.plenty = 20, .temperature = 5};

Leader sweep(Replicas& replicas, Random& random) {
  Leader leader{};
  for (const Family family : kFamilies)
    leader = relabel<128>(replicas, family, kMild, random.next());
  return leader;
}

std::vector<int> sizes_of(const Replicas& replicas, int lane) {
  std::vector<int> sizes(replicas.board.armies);
  replicas.labelling(lane).for_each_queen([&](int, int, Army army) { ++sizes[army]; });
  return sizes;
}

int any_size() { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, 24)); }
int any_armies() {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(2, kMostArmies + 1));
}

TEST(HeatBath, TheLeaderIsTheFirstReplicaWithTheBestBoard) {
  EXPECT_TRUE(rc::check([](bool torus, std::uint64_t seed) {
    Replicas replicas({any_size(), any_armies(), torus});
    Random random(seed);
    Leader leader{};
    for (int i = 0; i < 5; ++i) leader = sweep(replicas, random);
    std::array<int, kLanes> values{};
    for (int lane = 0; lane < kLanes; ++lane)
      values[lane] = std::ranges::min(sizes_of(replicas, lane));
    RC_ASSERT(leader.value == std::ranges::max(values));
    RC_ASSERT(leader.lane == std::ranges::max_element(values) - values.begin());
  }));
}

TEST(Replicas, TilingRepeatsEveryQueen) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Replicas pattern({any_size(), any_armies(), true});
    Random random(seed);
    sweep(pattern, random);
    Replicas tiled({any_size(), pattern.board.armies, false});
    tiled.tile(pattern);

    const int period = pattern.board.n;
    const auto copies = [&](int line) { return (tiled.board.n - line + period - 1) / period; };
    std::vector<int> expected(pattern.board.armies);
    pattern.labelling(0).for_each_queen(
        [&](int row, int col, Army army) { expected[army] += copies(row) * copies(col); });
    RC_ASSERT(sizes_of(tiled, 0) == expected);
  }));
}

TEST(Replicas, MirroringSwapsOnlyThePairedArmies) {
  Replicas replicas({10, 5, false});
  auto& rows = replicas.labels[kRows];
  for (int army = 0; army < 5; ++army) rows[army].fill(label_of(army));
  replicas.mirror(kRows, 1);
  const std::vector<Army> expected = {0, 1, 2, 3, 4, 4, 3, 2, 0, 1};
  EXPECT_EQ(replicas.labelling(kLanes - 1).rows, expected);
}

using Boards = std::vector<std::vector<std::array<int, 3>>>;

/// Every board up to the first with `value` queens an army.
Boards boards_until(const truce_task& task, int value, const char* vector_bits = "256") {
  Boards boards;
  LocalHost host(truce_entry, [&](std::span<const truce_piece> board) {
    boards.emplace_back();
    for (const auto [row, col, kind] : board) boards.back().push_back({row, col, kind});
    return std::ssize(board) < value * task.kinds;
  });
  host.options["vector_bits"] = vector_bits;
  host.solve(task);
  return boards;
}

/// Hard enough to need all three kinds of start.
constexpr truce_task kSevenArmies{.n = 21, .kinds = 7, .threads = 1, .seed = 1};

TEST(Search, AShortRunIsTheStartOfALongRun) {
  const Boards shorter = boards_until(kSevenArmies, 5);
  Boards longer = boards_until(kSevenArmies, 9);
  ASSERT_LT(shorter.size(), longer.size());
  longer.resize(shorter.size());
  EXPECT_EQ(shorter, longer);
}

TEST(Search, EveryVectorWidthGivesTheSameBoards) {
  const Boards narrow = boards_until(kSevenArmies, 9, "128");
  EXPECT_EQ(narrow, boards_until(kSevenArmies, 9, "256"));
}

TEST(Search, AnotherSeedGivesOtherBoards) {
  truce_task other = kSevenArmies;
  ++other.seed;
  EXPECT_NE(boards_until(kSevenArmies, 5), boards_until(other, 5));
}

}  // namespace
}  // namespace truce::annealing
