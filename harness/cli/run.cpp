// `truce run` and `truce sweep`.
#include "harness/cli/common/execution.hpp"
#include "reports/views/summaries.hpp"

namespace truce {
namespace {

Finished run_plan(Plan plan, const PlanFlags& flags) {
  std::vector<std::string> names = flags.plugins;
  if (flags.resume) plan = Result::load(*flags.resume).plan;
  if (plan.command == Command::gate)
    throw InputError("to resume a gate, repeat its command with --resume");
  if (names.empty()) {
    for (const Entrant& entrant : plan.entrants) {
      if (names.empty() || names.back() != entrant.path) names.push_back(entrant.path);
    }
  }
  if (names.empty()) throw InputError("name a plugin to run; `truce list` shows them");
  apply_flags(flags, plan);

  // A resumed result keeps its entrants, unless options restate them.
  const std::vector<Plugin> plugins = flags.resume && flags.options.empty()
                                          ? introduce(names, plan.settings)
                                          : enter(names, flags.options, plan);
  Finished finished = carry_out(std::move(plan), plugins, flags);
  show(finished.series, flags.format);
  return finished;
}

ExitCode exit_code(const Finished& finished) {
  return finished.result->has_failure() ? ExitCode::failure : ExitCode::success;
}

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

ExitCode run_command(const PlanFlags& flags) {
  return exit_code(run_plan({.command = Command::run,
                             .suite_source = "official",
                             .budgets = {kDefaultBudget},
                             .suite_budgets = true},
                            flags));
}

ExitCode sweep_command(const PlanFlags& flags) {
  const Finished sweep = run_plan({.command = Command::sweep,
                                   .suite_source = "official",
                                   .budgets = parse_budgets("1ms..100ms"),
                                   .seeds = 20},
                                  flags);
  if (flags.write_suite) write_budgets(sweep, *flags.write_suite);
  return exit_code(sweep);
}

}  // namespace truce
