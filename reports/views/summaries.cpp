#include "reports/views/summaries.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/format.hpp"

namespace truce {
namespace {

bool is_just_a_size(const Instance& instance) {
  return instance.id == std::to_string(instance.task.shape.n);
}

std::string instance_heading(const Series& series) {
  const auto& instances = series.result->plan.suite.instances;
  return std::ranges::all_of(instances, is_just_a_size) ? "n" : "instance";
}

std::string status_text(const Cell& cell) {
  if (cell.trials.empty()) return "not run";
  if (cell.failed() || cell.late == 0 || cell.trials.size() == 1) {
    return std::string(name_of(cell.shown->status));
  }
  return fmt::format("{} late", cell.late);
}

bool has_value(const Cell& cell) { return !cell.trials.empty() && !cell.failed(); }

std::string value_text(const Cell& cell) {
  if (!has_value(cell)) return "-";
  return fmt::format("{:.{}f}", cell.mean_value, cell.worst_value == cell.shown->value ? 0 : 2);
}

std::string score_text(const Series& series) {
  return ratio_text(series.score ? std::optional(series.score->value) : std::nullopt);
}

/// Builds a table a column at a time, from a function of the row's item.
template <typename Item>
class Columns {
 public:
  explicit Columns(std::span<const Item> items) : items_(items) { table.rows.resize(items.size()); }

  void add(std::string heading, const std::function<std::string(const Item&)>& text) {
    table.header.push_back(std::move(heading));
    for (std::size_t i = 0; i < items_.size(); ++i) table.rows[i].push_back(text(items_[i]));
  }

  /// Leaves out a column that would be blank.
  void add_if_any(std::string heading, const std::function<std::string(const Item&)>& text) {
    if (std::ranges::all_of(items_, &std::string::empty, text)) return;
    add(std::move(heading), text);
  }

  Table table;

 private:
  std::span<const Item> items_;
};

/// Starts a table with a row for each instance.
Columns<Cell> instance_rows(const Series& series) {
  Columns<Cell> columns(series.cells);
  columns.add(instance_heading(series), [](const Cell& cell) { return cell.instance->id; });
  return columns;
}

/// Adds a column for another series over the same instances.
void add_series(Table& table, std::string heading, const Series& series,
                std::string (*text)(const Cell&)) {
  table.header.push_back(std::move(heading));
  for (std::size_t i = 0; i < series.cells.size(); ++i) {
    const Cell& cell = series.cells[i];
    table.rows[i].push_back(has_value(cell) ? text(cell) : status_text(cell));
  }
}

Table by_budget(std::span<const Series> entrant, std::string (*text)(const Cell&)) {
  Table table = instance_rows(entrant.front()).table;
  for (const Series& series : entrant) {
    add_series(table, budget_text(series.budget_s()), series, text);
  }
  return table;
}

}  // namespace

std::string describe(const Plan& plan) {
  std::vector<std::string> budgets;
  std::ranges::transform(plan.budgets, std::back_inserter(budgets), budget_text);
  return fmt::format(
      "suite {}, {}, {}, {}", plan.suite.name, counted(plan.suite.instances.size(), "instance"),
      plan.seeds == 1
          ? fmt::format("seed {}", plan.first_seed)
          : fmt::format("seeds {}..{}", plan.first_seed, plan.seed({.seed = plan.seeds - 1})),
      plan.suite_budgets ? "the suite's budgets"
                         : fmt::format("budget {}", fmt::join(budgets, ", ")));
}

std::string full_label(const Series& series) {
  if (series.result->plan.budgets.size() == 1) return series.label;
  return fmt::format("{} at {}", series.label, budget_text(series.budget_s()));
}

std::string claims_text(const Trial& trial) {
  std::vector<std::string> claims;
  if (const auto count = trial.claim("count")) claims.push_back(fmt::format("count {}", *count));
  if (const auto bound = trial.claim("upper_bound")) {
    claims.push_back(fmt::format("at most {}", *bound));
  }
  if (const auto whole = trial.claim("exhausted")) {
    claims.emplace_back(*whole != 0 ? "search completed" : "search cut short");
  }
  return fmt::format("{}", fmt::join(claims, ", "));
}

Table leaderboard(std::span<const Series> all) {
  const std::vector<const Series*> order = ranked(all);
  Columns<const Series*> columns(order);
  int rank = 0;
  columns.add("rank", [&](const Series* it) { return it->score ? std::to_string(++rank) : "-"; });
  columns.add("plugin", [](const Series* it) { return it->label; });
  columns.add("budget", [](const Series* it) { return budget_text(it->budget_s()); });
  columns.add("score", [](const Series* it) { return score_text(*it); });
  columns.add_if_any("worst seed", [](const Series* it) {
    return it->runs.size() > 1 ? ratio_text(it->worst) : "";
  });
  columns.add("time to record", [](const Series* it) { return time_text(it->time_to_record_s); });
  columns.add("status", [](const Series* it) {
    const bool official = it->score && it->why_unofficial.empty();
    return fmt::format("{}{}", name_of(it->status), official ? ", official" : "");
  });
  columns.add_if_any("the solver's claim", [](const Series* it) {
    const bool single = it->cells.size() == 1 && it->cells[0].trials.size() == 1;
    return single ? claims_text(*it->cells[0].shown) : "";
  });
  return columns.table;
}

Table instance_table(const Series& series) {
  const bool seeds = series.runs.size() > 1;
  Columns<Cell> columns = instance_rows(series);
  columns.add(seeds ? "mean value" : "value", value_text);
  columns.add_if_any("worst", [&](const Cell& cell) {
    return seeds && has_value(cell) ? std::to_string(cell.worst_value) : "";
  });
  columns.add("record",
              [](const Cell& cell) { return std::to_string(cell.instance->record.value_or(0)); });
  columns.add("ratio", [](const Cell& cell) {
    return has_value(cell) ? ratio_text(cell.ratio.value) : "-";
  });
  columns.add_if_any("at record", [&](const Cell& cell) {
    return seeds ? fmt::format("{}/{}", cell.hits, cell.trials.size()) : "";
  });
  columns.add("time to record", [](const Cell& cell) { return time_text(cell.time_to_record_s); });
  columns.add("status", status_text);
  columns.add_if_any("the solver's claim",
                     [](const Cell& cell) { return cell.shown ? claims_text(*cell.shown) : ""; });
  return columns.table;
}

Table comparison_table(const std::vector<const Series*>& columns) {
  Columns<Cell> start = instance_rows(*columns.front());
  start.add("record",
            [](const Cell& cell) { return std::to_string(cell.instance->record.value_or(0)); });
  for (const Series* series : columns) {
    add_series(start.table, full_label(*series), *series, [](const Cell& cell) {
      return fmt::format(
          "{} ({})", value_text(cell),
          cell.time_to_record_s ? time_text(cell.time_to_record_s) : ratio_text(cell.ratio.value));
    });
  }
  return start.table;
}

Table ratio_by_budget(std::span<const Series> entrant) {
  return by_budget(entrant, [](const Cell& cell) {
    if (cell.trials.size() == 1) return ratio_text(cell.ratio.value);
    return fmt::format("{} ±{:.3f}", ratio_text(cell.ratio.value),
                       cell.ratio.high - cell.ratio.value);
  });
}

Table hits_by_budget(std::span<const Series> entrant) {
  Table table = by_budget(entrant, [](const Cell& cell) {
    const auto& [share, low, high] = cell.hit_share;
    return fmt::format("{:.0f}% ({:.0f}-{:.0f})", std::floor((share * 100) + 1e-9), low * 100,
                       high * 100);
  });
  table.header.emplace_back("95% hit at");
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const std::optional<double> budget = sufficient_budget(entrant, i);
    table.rows[i].push_back(budget ? budget_text(*budget) : "-");
  }
  return table;
}

std::string records_text(const Suite& suite) {
  static constexpr std::array kMeanings = {"best known", "proven",
                                           "settled by this project's computation (unrefereed)",
                                           "a formula and not a published record"};
  std::map<RecordStatus, std::size_t> counts;
  bool unrefereed = false;
  for (const Instance& instance : suite.instances) {
    ++counts[instance.status];
    unrefereed |= instance.status == RecordStatus::proven && instance.unrefereed;
  }
  std::vector<std::string> parts;
  for (const auto& [status, count] : counts) {
    const bool partly = unrefereed && status == RecordStatus::proven;
    parts.push_back(fmt::format("{} {}{}", count, kMeanings[static_cast<int>(status)],
                                partly ? " (partly in unrefereed work)" : ""));
  }
  const bool claimed = suite.instances.front().task.kind() == TaskKind::count;
  return fmt::format(
      "Records: {}.{}", fmt::join(parts, ", "),
      claimed ? " A count is the solver's claim, only compared with the known one." : "");
}

std::size_t for_each_failure(const Result& result, std::size_t most,
                             const std::function<void(const SavedTrial&)>& visit) {
  std::size_t failures = 0;
  for (std::size_t index = 0; index < result.plan.size(); ++index) {
    const SavedTrial* trial = result.find(index);
    if (trial != nullptr && trial->failed() && ++failures <= most) visit(*trial);
  }
  return failures;
}

std::string instance_title(const Instance& instance) {
  return is_just_a_size(instance) ? "n = " + instance.id : instance.id;
}

std::string failure_title(const Plan& plan, const Trial& trial) {
  const Place place = plan.place_of(trial.index);
  return fmt::format("{}, {}, seed {}: {}", plan.entrants[place.entrant].label,
                     instance_title(plan.instance(place)), plan.seed(place), name_of(trial.status));
}

}  // namespace truce
