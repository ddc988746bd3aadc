#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "reports/views/summaries.hpp"
#include "reports/views/views.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

constexpr std::size_t kMostFailuresShown = 20;

std::string indented(std::string_view text, const std::string& margin) {
  return margin + boost::replace_all_copy(printable(trimmed(text), true), "\n", "\n" + margin) +
         '\n';
}

std::string score_line(const Series& series) {
  if (series.status == RunStatus::failed) return "no score: a trial failed\n";
  if (!series.score) return "no score: trials are missing\n";
  std::string line = "score " + ratio_text(series.score->value);
  if (series.runs.size() > 1) {
    line += fmt::format(", the mean of {} seeds; worst {}", series.runs.size(),
                        ratio_text(series.worst));
  }
  if (series.why_unofficial.empty()) return line + " (official)\n";
  return fmt::format("{} (not official: {})\n", line, series.why_unofficial);
}

std::string sweep_tables(std::span<const Series> all) {
  const auto entrants = by_entrant(all);
  if (entrants.size() > kMostColumns) {
    return "summary.csv has each instance and budget for each of the entrants.\n\n";
  }
  std::string text;
  for (const std::span<const Series> entrant : entrants) {
    text += fmt::format(
        "{0}: mean ratio, with its 95% interval\n{1}\n"
        "{0}: seeds that hit the record, with the 95% interval\n{2}\n",
        printable(entrant.front().label), ratio_by_budget(entrant).aligned(),
        hits_by_budget(entrant).aligned());
  }
  return text;
}

std::string instance_tables(std::span<const Series> all) {
  const Result* result = all.front().result;
  if (result == all.back().result && result->plan.command == Command::sweep)
    return sweep_tables(all);
  if (all.size() == 1) return instance_table(all.front()).aligned() + '\n';
  std::vector<const Series*> columns = ranked(all);
  columns.resize(std::min(columns.size(), kMostColumns));
  return fmt::format("{}\n{}\n", kComparisonKey, comparison_table(columns).aligned());
}

/// The series of results that share their instances.
std::string suite_report(std::span<const Series> all) {
  const std::vector<const Result*> results = results_of(all);
  std::string text;
  for (const Result* result : results) {
    const auto& entrants = result->plan.entrants;
    text +=
        printable((entrants.size() == 1 ? entrants[0].label + ": " : "") + describe(result->plan));
    text += '\n';
  }
  text += records_text(results[0]->plan.suite) + "\n\n" + instance_tables(all);
  for (const Result* result : results) {
    text += failures_text(*result);
    const std::string shortfall = result->shortfall();
    if (!shortfall.empty()) text += fmt::format("Incomplete: {}.\n", shortfall);
  }
  for (const std::string& notice : notices(all)) {
    text += fmt::format("{0:*^72}\n{1}\n{0:*^72}\n\n", "", printable(notice));
  }
  if (all.size() == 1) return text + score_line(all.front());

  text += leaderboard(all).aligned();
  const std::string& why = all.front().why_unofficial;
  const auto differs = [&](const Series& series) { return series.why_unofficial != why; };
  if (why.empty() || std::ranges::any_of(all, differs)) return text;
  return fmt::format("{}Not official: {}.\n", text, why);
}

}  // namespace

std::string failures_text(const Result& result) {
  const Plan& plan = result.plan;
  std::string text;
  std::string last_cause;
  const std::size_t failures =
      for_each_failure(result, kMostFailuresShown, [&](const SavedTrial& trial) {
        std::string cause = indented(trial.detail, "  ");
        if (!trial.output.empty())
          cause += "  the end of its output:\n" + indented(trial.output, "  | ");
        const bool repeated = cause == std::exchange(last_cause, cause);
        text += printable(failure_title(plan, trial)) + (repeated ? ", as above\n" : "\n" + cause);
        text += indented("rerun: " + plan.rerun_command(plan.place_of(trial.index)), "  ");
      });
  if (failures > kMostFailuresShown) {
    text += fmt::format("The journal has {} more.\n",
                        counted(failures - kMostFailuresShown, "failure"));
  }
  return text.empty() ? text : text + '\n';
}

std::string terminal_report(std::span<const Series> all) {
  std::string text;
  for (const std::span<const Series> suite : by_suite(all)) {
    text += (text.empty() ? "" : "\n") + suite_report(suite);
  }
  return text;
}

}  // namespace truce
