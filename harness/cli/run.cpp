// `truce run`: scores plugins.
#include "harness/cli/commands.hpp"
#include "harness/cli/common/execution.hpp"

namespace truce {

ExitCode run_command(Arguments& arguments) {
  PlanFlags flags;
  arguments.add({"PLUGIN", "", kPluginHelp}, flags.plugins);
  flags.declare_budget(arguments, "For each instance: seconds, or as in 100ms (default 6)");
  flags.declare_plan(arguments, "How many seeds, each a run (default 1)");
  flags.declare_cluster(arguments);
  arguments.parse();

  const Plan defaults{.command = Command::run,
                      .suite_source = "official",
                      .budgets = {kDefaultBudget},
                      .suite_budgets = true};
  return run_and_show(defaults, flags).exit_code();
}

}  // namespace truce
