#include "reports/views/html/page.hpp"

#include <algorithm>
#include <set>

#include "reports/views/html/charts.hpp"
#include "reports/views/html/gallery.hpp"
#include "reports/views/summaries.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

constexpr std::pair<std::string_view, std::string_view> kStyles[] = {
#include "style.inc"
};

constexpr std::size_t kMostRows = 500;
constexpr std::size_t kMostFailures = 20;

void add_table(Element parent, const Table& table) {
  Element grid = parent.add("div", {{"class", "scroll"}}).add("table");
  std::vector<const char*> sides(table.header.size());
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    sides[column] = table.is_numeric(column) ? "number" : "word";
  }
  const auto add_row = [&](const Row& row, const char* tag) {
    Element line = grid.add("tr");
    for (std::size_t i = 0; i < row.size(); ++i) line.add(tag, {{"class", sides[i]}}).text(row[i]);
  };
  add_row(table.header, "th");
  for (const Row& row : std::span(table.rows).first(std::min(table.rows.size(), kMostRows))) {
    add_row(row, "td");
  }
  if (table.rows.size() > kMostRows) {
    parent.add("p").text(fmt::format("The first {} of {} rows.", kMostRows, table.rows.size()));
  }
}

void add_note(Element parent, std::string_view text) {
  parent.add("p", {{"class", "note"}}).text(text);
}

void add_failures(Element page, const Result& result) {
  if (!result.has_failure()) return;
  page.add("h3").text("Failed trials");
  const std::size_t failures =
      for_each_failure(result, kMostFailures, [&](const SavedTrial& trial) {
        Element card = page.add("div", {{"class", "failure"}});
        Element words = card.add("div");
        words.add("b").text(failure_title(result.plan, trial));
        words.add("pre").text(trial.detail);
        if (!trial.output.empty()) words.add("pre", {{"class", "note"}}).text(trial.output);
        words.add("code").text(result.plan.rerun_command(result.plan.place_of(trial.index)));
        add_wrong_board(card, result, trial);
      });
  if (failures > kMostFailures) {
    add_note(page, fmt::format("The first {} of {} failures.", kMostFailures, failures));
  }
}

void add_heat_maps(Element page, std::span<const Series> all) {
  auto entrants = by_entrant(all);
  std::erase_if(entrants,
                [](auto entrant) { return entrant[0].result->plan.command != Command::sweep; });
  if (entrants.empty()) return;
  page.add("h3").text("Instances against budgets");
  add_note(page,
           "Each cell gives the share of seeds that hit the record, and under it the mean "
           "ratio. The darker it is, the more seeds did.");
  const Element maps = page.add("div", {{"class", "maps"}});
  for (const auto entrant : std::span(entrants).first(std::min(entrants.size(), kMostColumns))) {
    add_heat_map(maps, entrant);
  }
  if (entrants.size() > kMostColumns) add_note(page, "summary.csv has the other entrants.");
}

void add_provenance(Element page, const Result& result) {
  const Plan& plan = result.plan;
  Element details = page.add("details");
  details.add("summary").text("How " + result.folder.filename().string() + " was made");
  Element facts = details.add("dl");
  const auto add_fact = [&](std::string_view name, std::string_view value) {
    if (value.empty()) return;
    facts.add("dt").text(name);
    facts.add("dd").text(value);
  };
  add_fact("command",
           fmt::format("truce {} {}, {}", plan.version, name_of(plan.command), plan.started));
  add_fact("plan", describe(result));
  add_fact("note", plan.note);
  add_fact("not official", plan.why_unofficial({}));
  add_fact("machine", fmt::format("{}, {}, {}, {}", plan.machine.processor,
                                  counted(plan.machine.cores, "core"),
                                  counted(plan.machine.jobs, "job"), plan.machine.system));
  add_fact("suite SHA-256", plan.suite.hash());
  for (std::set<std::string> seen; const Entrant& entrant : plan.entrants) {
    if (seen.insert(entrant.sha256).second) add_fact(entrant.plugin, entrant.sha256);
  }
}

/// The series of results that share their instances.
void add_suite(Element page, std::span<const Series> all) {
  const std::vector<const Result*> results = results_of(all);
  const Plan& plan = results.front()->plan;
  page.add("h2").text("Suite " + plan.suite.name);
  add_note(page, (results.size() == 1 ? "Run on " + describe(*results.front()) + ". " : "") +
                     records_text(plan.suite));
  for (const std::string& notice : notices(all)) page.add("p", {{"class", "notice"}}).text(notice);
  for (const Result* result : results) {
    if (const std::string shortfall = result->shortfall(); !shortfall.empty()) {
      page.add("p", {{"class", "notice"}}).text("Incomplete: " + shortfall + ".");
    }
  }

  page.add("h3").text("Leaderboard");
  add_table(page, leaderboard(all));
  for (const Result* result : results) add_failures(page, *result);

  // Each entrant at its largest budget.
  std::vector<const Series*> leaders = ranked(all);
  std::erase_if(leaders,
                [](const Series* it) { return it->budget_s() < it->result->plan.budgets.back(); });
  leaders.resize(std::min(leaders.size(), kMostColumns));
  page.add("h3").text("Best value against time");
  add_progress_charts(page, leaders);
  page.add("h3").text("Instances");
  if (leaders.size() > 1) add_note(page, kComparisonKey);
  add_table(page, leaders.size() == 1 ? instance_table(*leaders[0]) : comparison_table(leaders));
  add_heat_maps(page, all);

  if (plan.suite.instances.front().task.kind() != TaskKind::count) {
    page.add("h3").text("Boards");
    add_boards(page, ranked(all));
  }
  page.add("h3").text("Provenance");
  for (const Result* result : results) add_provenance(page, *result);
}

}  // namespace

std::string html_report(std::span<const Series> all) {
  const pugi::xml_document document;
  Element page = Element(document.root()).add("main");
  page.add("h1").text("truce report");
  for (const std::span<const Series> suite : by_suite(all)) add_suite(page, suite);
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>truce report</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>{}</style></head>
<body>{}</body></html>
)",
      kStyles[0].second, page.markup());
}

}  // namespace truce
