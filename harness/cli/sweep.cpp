// `truce sweep`: finds the budgets and the options that reach each record.
#include <fmt/format.h>

#include "harness/cli/commands.hpp"
#include "harness/cli/common/execution.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

/// The sweep's instances, each with the budget that its leading entrant needs.
void write_budgets(const Finished& sweep, const std::string& path) {
  const Series& leader = *ranked(sweep.series).front();
  if (!leader.score) throw InputError("--write-suite: no entrant has a whole set of results");
  const std::span<const Series> entrant = by_entrant(sweep.series)[leader.place.entrant];

  Suite suite = sweep.result->plan.suite;
  suite.name = std::filesystem::path(path).stem();
  suite.summary = printable(fmt::format("The budgets at which {} hit the record on 95% of {}",
                                        leader.label, counted(leader.runs.size(), "seed")));
  std::size_t unreached = 0;
  for (std::size_t i = 0; i < suite.instances.size(); ++i) {
    suite.instances[i].budget = sufficient_budget(entrant, i);
    unreached += !suite.instances[i].budget;
  }
  write_suite(suite, path);
  fmt::print(stderr, "{}: {}\n", printable(path), suite.summary);
  if (unreached > 0) {
    fmt::print(stderr, "No budget was enough for {}, left at the default.\n",
               counted(unreached, "instance"));
  }
}

}  // namespace

ExitCode sweep_command(Arguments& arguments) {
  PlanFlags flags;
  std::optional<std::string> suite_file;
  arguments.add({"PLUGIN", "", kPluginHelp}, flags.plugins);
  arguments.add(
      {"--budgets,--budget", "TIME", "A list, or a range in steps of 3 and 10 (default 1ms..100ms)",
       PlanFlags::kBudgetVariable},
      flags.budgets, parse_budgets);
  flags.declare_plan(arguments, "How many seeds (default 20)");
  flags.declare_cluster(arguments);
  flags.declare_csv(arguments);
  arguments.add({"--write-suite", "FILE",
                 "Write a suite with the budget at which 95% of seeds hit each record"},
                suite_file);
  arguments.parse();

  const Plan defaults{.command = Command::sweep,
                      .suite_source = "official",
                      .budgets = parse_budgets("1ms..100ms"),
                      .seeds = 20};
  const Finished sweep = run_and_show(defaults, flags);
  if (suite_file) write_budgets(sweep, *suite_file);
  return sweep.exit_code();
}

}  // namespace truce
