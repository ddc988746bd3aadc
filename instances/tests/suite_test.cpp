#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "instances/catalogue.hpp"

namespace truce {
namespace {

TEST(Suites, ReadBackAsTheyWereWritten) {
  const std::filesystem::path folder =
      testing::TempDir() + "truce-suites-" + std::to_string(getpid());
  for (const std::string& name : builtin_suite_names()) {
    write_suite(builtin_suite(name), folder / "copy.yaml");
    const Suite copy = read_suite(folder / "copy.yaml");
    EXPECT_EQ(copy.name, name);
    EXPECT_EQ(copy.hash(), builtin_suite(name).hash());
    EXPECT_EQ(copy.ids(), builtin_suite(name).ids());
    for (const auto flag : {&Instance::unrefereed, &Instance::checked}) {
      EXPECT_TRUE(
          std::ranges::equal(copy.instances, builtin_suite(name).instances, {}, flag, flag));
    }
  }
  remove_all(folder);
}

TEST(Suites, OfficialHasTheRecordsOfTheRules) {
  std::vector<std::int64_t> records;
  for (const Instance& instance : builtin_suite("official").instances)
    records.push_back(instance.record.value_or(0));
  EXPECT_THAT(records,
              testing::ElementsAre(37, 42, 47, 52, 58, 64, 70, 77, 84, 91, 98, 106, 114, 122, 131));
}

TEST(Words, GiveGeometricBudgets) {
  EXPECT_THAT(parse_budgets("1s, 1ms..20ms,0.003"),
              testing::ElementsAre(0.001, 0.003, 0.01, 0.02, 1));
}

RC_GTEST_PROP(Words, WriteABudgetThatReadsBack, (std::uint32_t microseconds)) {
  RC_PRE(microseconds > 0U);
  const double budget = microseconds / 1e6;
  RC_ASSERT(parse_budget(budget_text(budget)) == budget);
}

}  // namespace
}  // namespace truce
