// `truce run`: scores plugins.
#include "harness/cli/commands.hpp"
#include "harness/cli/common/execution.hpp"
#include "harness/cli/common/experiment_log.hpp"

namespace truce {

ExitCode run_command(Arguments& arguments) {
  PlanFlags flags;
  arguments.add({"PLUGIN", "", kPluginHelp}, flags.plugins);
  flags.declare_budget(arguments, "For each instance: seconds, or as in 100ms (default 6)");
  flags.declare_plan(arguments, "How many seeds, each a run (default 1)");
  flags.declare_cluster(arguments);
  arguments.parse();

  Plan plan{.command = Command::run,
            .suite_source = "official",
            .budgets = {kDefaultBudget},
            .suite_budgets = true};
  const std::vector<Plugin> plugins = prepare_plan(flags, plan);
  const Finished finished = execute_plan(std::move(plan), plugins, flags);
  show(finished.series, flags);
  show_place_in_log(*finished.result, flags);
  return finished.exit_code();
}

}  // namespace truce
