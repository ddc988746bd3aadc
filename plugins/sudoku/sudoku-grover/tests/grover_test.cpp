#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "../simulator.hpp"
#include "plugins/sudoku/common/tests/local_solver.hpp"

namespace truce::sudoku {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::ThrowsMessage;

// With a full top row, the second row's cells have 2 digits left and the other eight cells have 3.
// Each of the 4! top rows has its share of the 288 grids.
constexpr std::string_view kTopRow = "1234............";
constexpr double kTopRowAssignments = 16 * 6561;
constexpr int kTopRowSolutions = 288 / 24;

Assignments assignments_of(std::string_view puzzle) {
  const std::vector<truce_piece> clues = clues_of(puzzle);
  return Assignments(Graph(task_for(side_of(puzzle), clues, TRUCE_BEST, 0)));
}

TEST(Simulator, SuccessProbabilityFollowsTheSineSquaredLaw) {
  const Assignments assignments = assignments_of(kTopRow);
  ASSERT_EQ(assignments.count(), kTopRowAssignments);
  const double theta = std::asin(std::sqrt(kTopRowSolutions / kTopRowAssignments));

  Simulator simulator(assignments);
  for (int k = 0; k < 300; ++k) {  // two whole periods
    ASSERT_NEAR(simulator.success_probability(), std::pow(std::sin((2 * k + 1) * theta), 2), 1e-9)
        << "after " << k << " iterations";
    simulator.iterate();
  }
}

TEST(Simulator, MeasurementsSucceedAsOftenAsTheAmplitudesSay) {
  const Assignments assignments = assignments_of("12343412........");
  Simulator simulator(assignments);
  simulator.iterate();
  simulator.iterate();

  constexpr int kShots = 10000;
  Random random(1);
  double successes = 0;
  for (int shot = 0; shot < kShots; ++shot)
    successes += assignments.is_proper(simulator.measure(random));
  EXPECT_NEAR(successes / kShots, std::pow(std::sin(5 * std::asin(std::sqrt(4.0 / 256))), 2), 0.02);
}

TEST(Grover, TheSeedDecidesWhichSolutionIsMeasured) {
  std::set<std::string> found;
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Outcome outcome = solve_locally("12343412........", {.seed = seed});
    EXPECT_EQ(outcome.solutions, solve_locally("12343412........", {.seed = seed}).solutions);
    found.insert(outcome.solutions.at(0));
  }
  EXPECT_THAT(found, testing::ElementsAre("1234341221434321", "1234341223414123",
                                          "1234341241232341", "1234341243212143"));
}

TEST(Grover, GivesUpOnAPuzzleWithNoSolution) {
  constexpr std::string_view kCellWithNoDigit = "12....3...4.....";
  constexpr std::string_view kOnlySearchCanTell = "12....3.........";
  ASSERT_EQ(assignments_of(kCellWithNoDigit).count(), 0);
  ASSERT_GT(assignments_of(kOnlySearchCanTell).count(), 1);
  for (const std::string_view puzzle : {kCellWithNoDigit, kOnlySearchCanTell}) {
    const Outcome outcome = solve_locally(puzzle);
    EXPECT_THAT(outcome.solutions, IsEmpty());
    EXPECT_THAT(outcome.reported, Contains(Pair("exhausted", 1)));
  }
}

TEST(Grover, RefusesMoreAmplitudesThanItHolds) {
  EXPECT_THAT([] { solve_locally("................"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("at most 1048576 amplitudes")));
}

}  // namespace
}  // namespace truce::sudoku
