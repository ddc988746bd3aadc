#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/analysis/budgets.hpp"
#include "reports/views/views.hpp"
#include "support/text_table.hpp"

namespace truce {
namespace {

std::string figure(std::optional<double> value) {
  return value ? fmt::format("{:.6f}", *value) : "";
}

Row summary_row(const Series& series, const Cell& cell, const std::optional<BudgetAdvice>& advice) {
  const auto ratio = [&](double Estimate::* part) {
    return cell.ratio && !cell.failed() ? figure((*cell.ratio).*part) : "";
  };
  const auto hits = [&](double share) { return cell.instance->record ? figure(share) : ""; };
  return {series.entrant().plugin,
          series.label,
          fmt::to_string(fmt::join(series.entrant().option_words(), " ")),
          cell.instance->id,
          fmt::to_string(cell.instance->task.shape.n),
          fmt::to_string(cell.instance->task.shape.kinds),
          cell.instance->record ? fmt::to_string(*cell.instance->record) : "",
          fmt::to_string(cell.budget_s),
          fmt::to_string(cell.trials.size()),
          fmt::to_string(cell.late),
          ratio(&Estimate::value),
          ratio(&Estimate::low),
          ratio(&Estimate::high),
          hits(cell.hit_share.value),
          hits(cell.hit_share.low),
          hits(cell.hit_share.high),
          figure(cell.time_to_record_s()),
          advice ? figure(advice->budget_s) : "",
          advice ? fmt::to_string(advice->confirmed) : "",
          cell.expected_time ? figure(cell.expected_time->loading_s) : "",
          cell.failed() ? "" : figure(cell.mean_value),
          fmt::to_string(cell.disturbed),
          fmt::to_string(cell.over_budget)};
}

}  // namespace

std::string summary_csv(std::span<const Series> all) {
  std::string text = spreadsheet_line({"plugin",
                                       "label",
                                       "options",
                                       "instance",
                                       "n",
                                       "kinds",
                                       "record",
                                       "budget_s",
                                       "seeds",
                                       "late",
                                       "mean_ratio",
                                       "mean_ratio_low",
                                       "mean_ratio_high",
                                       "hit_share",
                                       "hit_share_low",
                                       "hit_share_high",
                                       "time_to_record_s",
                                       "sufficient_budget_s",
                                       "sufficient_budget_confirmed",
                                       "loading_s",
                                       "mean_value",
                                       "disturbed",
                                       "over_budget"},
                                      ',');
  for (const std::span<const Series> entrant : by_entrant(all)) {
    for (std::size_t i = 0; i < entrant.front().cells.size(); ++i) {
      const std::optional<BudgetAdvice> advice = advise_budget(entrant, i);
      for (const Series& series : entrant) {
        if (series.cells[i].trials.empty()) continue;
        text += spreadsheet_line(summary_row(series, series.cells[i], advice), ',');
      }
    }
  }
  return text;
}

}  // namespace truce
