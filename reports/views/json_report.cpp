#include "reports/views/views.hpp"
#include "support/json.hpp"

namespace truce {
namespace {

/// What a run and a summary both begin with.
void identify(JsonWriter& json, const Series& series) {
  json.field("plugin", series.entrant().plugin);
  json.field("label", series.label);
  json.field("options", series.entrant().options);
  json.field("suite", series.result->plan.suite.name);
  json.field("budget_s", series.budget_s());
}

/// The fields NAME and NAME_ci.
void write_estimate(JsonWriter& json, const std::string& name, std::optional<Estimate> estimate) {
  json.field(name, estimate ? std::optional(estimate->value) : std::nullopt);
  json.key(name + "_ci");
  estimate ? json.tuple(estimate->low, estimate->high) : json.value(std::nullopt);
}

void write_run(JsonWriter& json, const Series& series, const Run& run) {
  const Result& result = *series.result;
  const Plan& plan = result.plan;
  const bool only_incomplete = series.why_unofficial.empty() && !series.is_official(run);
  identify(json, series);
  json.field("seed", plan.seed(run.place));
  json.field("threads", plan.settings.threads);
  json.field("official", series.is_official(run));
  json.field("why_unofficial", only_incomplete ? "trials are missing" : series.why_unofficial);
  json.field("status", name_of(run.status));
  json.field("mean_record_ratio", run.score);
  json.field("time_to_record_s", run.time_to_record_s);
  json.field("plugin_sha256", series.entrant().sha256);
  json.field("note", plan.note);
  json.field("directory", result.folder.native());
  json.key("trials").array([&] {
    for (Place place = run.place; place.instance < plan.suite.instances.size(); ++place.instance) {
      if (const SavedTrial* trial = result.find(place)) json.verbatim(result.read_line(*trial));
    }
  });
}

void write_summary(JsonWriter& json, const Series& series, std::span<const Series> entrant) {
  identify(json, series);
  json.field("seeds", series.runs.size());
  json.field("status", name_of(series.status));
  write_estimate(json, "mean_record_ratio", series.score);
  json.field("worst_record_ratio", series.worst);
  json.field("time_to_record_s", series.time_to_record_s);
  json.key("instances").array(series.cells, [&](const Cell& cell) {
    if (cell.trials.empty()) return;
    json.object([&] {
      json.field("instance", cell.instance->id);
      json.field("n", cell.instance->task.shape.n);
      json.field("seeds", cell.trials.size());
      json.field("late", cell.late);
      write_estimate(json, "mean_ratio", cell.failed() ? std::nullopt : std::optional(cell.ratio));
      write_estimate(json, "hit_share", cell.hit_share);
      json.field("time_to_record_s", cell.time_to_record_s);
      json.field("sufficient_budget_s", sufficient_budget(entrant, &cell - series.cells.data()));
    });
  });
}

}  // namespace

void write_json_report(std::span<const Series> all, std::ostream& out) {
  std::map<const Series*, std::span<const Series>> entrant_of;
  for (const std::span<const Series> entrant : by_entrant(all)) {
    for (const Series& series : entrant) entrant_of[&series] = entrant;
  }
  std::string text;
  JsonWriter json(text);
  json.object([&] {
    json.field("schema", kSchema);
    json.key("notices").array(by_suite(all), [&](std::span<const Series> suite) {
      for (const std::string& notice : notices(suite)) json.value(notice);
    });
    json.key("runs").array(all, [&](const Series& series) {
      for (const Run& run : series.runs) {
        json.object([&] { write_run(json, series, run); });
        out << std::exchange(text, {});
      }
    });
    json.key("summary").objects(ranked(all), [&](const Series* series) {
      write_summary(json, *series, entrant_of[series]);
    });
  });
  out << text << '\n';
}

}  // namespace truce
