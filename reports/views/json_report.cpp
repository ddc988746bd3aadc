#include "reports/results/journal_format.hpp"
#include "reports/views/views.hpp"
#include "support/json.hpp"

namespace truce {
namespace {

Json interval(const Estimate& estimate) { return {estimate.low, estimate.high}; }

/// What a run and a summary both begin with.
Json identify(const Series& series) {
  return {{"plugin", series.entrant().plugin},
          {"label", series.label},
          {"options", series.entrant().options},
          {"suite", series.result->plan.suite.name},
          {"budget_s", series.budget_s()}};
}

void write_run(const Series& series, const Run& run, std::ostream& out) {
  const Result& result = *series.result;
  const Plan& plan = result.plan;
  const bool only_incomplete = series.why_unofficial.empty() && !series.is_official(run);

  Json head = identify(series);
  head["seed"] = plan.seed(run.place);
  head["threads"] = plan.settings.threads;
  head["official"] = series.is_official(run);
  head["why_unofficial"] = only_incomplete ? "trials are missing" : series.why_unofficial;
  head["status"] = name_of(run.status);
  head["mean_record_ratio"] = or_null(run.score);
  head["time_to_record_s"] = or_null(run.time_to_record_s);
  head["plugin_sha256"] = series.entrant().sha256;
  head["note"] = plan.note;
  head["directory"] = result.folder.string();
  out << open_object(head) << R"(,"trials":[)";

  const char* separator = "\n";
  for (Place place = run.place; place.instance < plan.suite.instances.size(); ++place.instance) {
    if (const SavedTrial* trial = result.find(place)) {
      out << std::exchange(separator, ",\n") << result.read_line(*trial);
    }
  }
  out << "]}";
}

Json summary_of(const Series& series, std::span<const Series> entrant) {
  Json summary = identify(series);
  summary["seeds"] = series.runs.size();
  summary["status"] = name_of(series.status);
  summary["mean_record_ratio"] = series.score ? Json(series.score->value) : Json();
  summary["mean_record_ratio_ci"] = series.score ? interval(*series.score) : Json();
  summary["worst_record_ratio"] = or_null(series.worst);
  summary["time_to_record_s"] = or_null(series.time_to_record_s);
  summary["instances"] = Json::array();
  for (std::size_t i = 0; i < series.cells.size(); ++i) {
    const Cell& cell = series.cells[i];
    if (cell.trials.empty()) continue;
    summary["instances"].push_back({
        {"instance", cell.instance->id},
        {"n", cell.instance->task.shape.n},
        {"seeds", cell.trials.size()},
        {"late", cell.late},
        {"mean_ratio", cell.failed() ? Json() : Json(cell.ratio.value)},
        {"mean_ratio_ci", cell.failed() ? Json() : interval(cell.ratio)},
        {"hit_share", cell.hit_share.value},
        {"hit_share_ci", interval(cell.hit_share)},
        {"time_to_record_s", or_null(cell.time_to_record_s)},
        {"sufficient_budget_s", or_null(sufficient_budget(entrant, i))},
    });
  }
  return summary;
}

}  // namespace

void write_json_report(std::span<const Series> all, std::ostream& out) {
  std::vector<std::string> found;
  for (const auto suite : by_suite(all))
    std::ranges::move(notices(suite), std::back_inserter(found));
  out << open_object({{"schema", kSchema}, {"notices", found}}) << R"(,"runs":[)";
  const char* separator = "\n";
  for (const Series& series : all) {
    for (const Run& run : series.runs) {
      out << std::exchange(separator, ",\n");
      write_run(series, run, out);
    }
  }

  std::map<const Series*, std::span<const Series>> entrant_of;
  for (const std::span<const Series> entrant : by_entrant(all)) {
    for (const Series& series : entrant) entrant_of[&series] = entrant;
  }
  out << "],\n\"summary\":[";
  separator = "\n";
  for (const Series* series : ranked(all)) {
    out << std::exchange(separator, ",\n") << json_text(summary_of(*series, entrant_of[series]));
  }
  out << "]}\n";
}

}  // namespace truce
