#include "harness/cli/common/execution.hpp"

#include <fmt/chrono.h>

#include <iostream>

#include "harness/schedule/engine.hpp"
#include "harness/schedule/slurm.hpp"
#include "reports/views/html/page.hpp"
#include "reports/views/views.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;

/// The file of each entrant, found by its hash.
std::vector<const PluginFile*> files_for(const Plan& plan, const std::vector<Plugin>& plugins) {
  std::vector<const PluginFile*> files;
  for (const Entrant& entrant : plan.entrants) {
    const auto same = std::ranges::find(plugins, entrant.sha256,
                                        [](const Plugin& plugin) { return plugin.file.sha256; });
    if (same == plugins.end()) {
      const bool python = entrant.path.ends_with(".py");
      throw InputError(fmt::format(
          "cannot resume: {}{} has changed since the result was started, with SHA-256 {}",
          entrant.path, python ? ", or a module beside it," : "", entrant.sha256));
    }
    files.push_back(&same->file);
  }
  return files;
}

fs::path start_result(Plan& plan, const PlanFlags& flags, int jobs) {
  plan.started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  plan.program = program_name();
  plan.version = TRUCE_VERSION;
  plan.machine = describe_machine();
  plan.machine.jobs = jobs;
  return create_result(flags.out, plan);
}

/// Runs what a result lacks. Returns whether that was anything.
bool complete(const fs::path& folder, const Plan& plan, const std::vector<Plugin>& plugins,
              const CoreShares& cores, bool resumed, const Strategy& strategy) {
  Journal journal(folder);
  const Result& so_far = journal.so_far();
  if (const std::string difference = so_far.plan.difference(plan); resumed && !difference.empty()) {
    throw InputError(fmt::format("cannot resume {}: it has other {}", folder.string(), difference));
  }
  const std::vector<const PluginFile*> files = files_for(plan, plugins);
  if (so_far.plan.cluster.tasks > 0) return run_on_slurm(so_far, plan.cluster.sbatch_options);

  std::vector<std::size_t> batch = strategy ? strategy(so_far) : pending_trials(so_far);
  const bool ran = !batch.empty();
  tell_user(fmt::format("{}{}, {} at a time, into {}", counted(batch.size(), "trial"),
                        strategy ? " to begin with" : "", cores.jobs.size(), folder.native()));
  Progress progress(so_far.plan);
  while (!batch.empty()) {
    run_trials(journal, batch, files, cores, progress);
    batch = strategy ? strategy(so_far) : std::vector<std::size_t>();
  }
  if (so_far.plan.adaptive) journal.mark_finished();
  return ran;
}

}  // namespace

Finished execute_plan(Plan plan, const std::vector<Plugin>& plugins, const PlanFlags& flags,
                      const Strategy& strategy) {
  const std::optional<int> jobs = flags.jobs;
  const bool remote = plan.cluster.tasks > 0;
  // A resumed result goes on under the same load, if this machine has the cores.
  const std::size_t most = plan.machine.jobs > 0 && !jobs ? plan.machine.jobs : plan.size();
  const CoreShares cores = remote ? CoreShares{} : share_cores(jobs, plan.settings.threads, most);
  const fs::path folder =
      flags.resume ? Result::folder_of(*flags.resume)
                   : start_result(plan, flags, remote ? jobs.value_or(1) : cores.jobs.size());
  const std::string advice =
      fmt::format("\nEvery finished trial is saved. To go on: {} --resume {}",
                  plan.command == Command::gate
                      ? "the same command, with"
                      : fmt::format("{} {}", shell_quoted(program_name()), name_of(plan.command)),
                  shell_quoted(folder.native()));
  catch_interrupts();
  bool ran = false;
  try {
    ran = complete(folder, plan, plugins, cores, flags.resume.has_value(), strategy);
  } catch (const Interrupted& stop) {
    throw Interrupted(stop.what() + advice);
  } catch (const std::system_error& error) {
    throw std::runtime_error(error.what() + advice);
  }

  Finished finished{std::make_unique<Result>(Result::load(folder))};
  finished.series = summarise(*finished.result);
  const std::string shortfall = finished.result->shortfall();
  if (remote && !shortfall.empty()) {
    throw std::runtime_error("the job ended, but " + shortfall + advice);
  }

  // The report is written last, so where it is missing, the rows may be too.
  const fs::path report = folder / "report.html";
  const fs::path out = absolute(folder).lexically_normal().parent_path();
  const bool is_slurm_task = exists(out / kJournalFile);
  if (!is_slurm_task && (ran || !exists(report)))
    append_results_tsv(out / "results.tsv", finished.series);
  if (plan.command == Command::sweep)
    write_file(folder / "summary.csv", summary_csv(finished.series));
  write_file(report, html_report(finished.series));
  fmt::print(stderr, "report: {}\n\n", printable(report.native()));
  return finished;
}

void show(std::span<const Series> all, const FormatFlags& format) {
  if (!format.json && !format.csv) {
    std::cout << terminal_report(all);
    return;
  }
  if (format.json) write_json_report(all, std::cout);
  if (format.csv) std::cout << summary_csv(all);
  for (const std::span<const Series> suite : by_suite(all)) {
    for (const std::string& notice : notices(suite)) fmt::print(stderr, "{}\n", printable(notice));
  }
}

Finished run_and_show(Plan plan, const PlanFlags& flags) {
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
                                          ? load_plugins(names, plan.settings)
                                          : add_entrants(names, flags.options, plan);
  Finished finished = execute_plan(std::move(plan), plugins, flags);
  show(finished.series, flags);
  return finished;
}

}  // namespace truce
