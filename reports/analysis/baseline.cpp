#include "reports/analysis/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "instances/catalogue.hpp"
#include "reports/views/summaries.hpp"
#include "support/files.hpp"
#include "support/strict_yaml.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirstLine =
    "# A truce baseline: the value on each instance, seed by seed.";
constexpr int kBaselineSchema = 1;

/// A suite's file is named from the baseline's folder, so that the two can move together.
void read_instances(const YamlMap& keys, const fs::path& folder, Plan& plan) {
  plan.suite_source = keys["suite"].text();
  if (!is_builtin_suite(plan.suite_source))
    plan.suite_source = absolute(folder / plan.suite_source);
  plan.suite = load_suite(plan.suite_source);
  std::vector<std::string> ids;
  for (const YamlValue& id : keys["instances"].list()) ids.push_back(id.text());
  try {
    plan.suite.select(ids);
  } catch (const InputError& error) {
    keys["instances"].fail(error.what());
  }
  if (ids.empty()) keys["instances"].fail("there are none");
}

}  // namespace

const std::vector<std::int64_t>& Baseline::values_on(const Instance& instance) const {
  const std::vector<Instance>& own = plan.suite.instances;
  const auto found = std::ranges::find(own, instance.id, &Instance::id);
  if (found == own.end()) {
    throw InputError(fmt::format("the baseline has no values for {}", instance_title(instance)));
  }
  if (Suite{.instances = {*found}}.hash() != Suite{.instances = {instance}}.hash()) {
    throw InputError(fmt::format("the baseline is for another suite: {} differs from it in '{}'",
                                 instance_title(instance), plan.suite.name));
  }
  return values[found - own.begin()];
}

Baseline baseline_of(const Series& series) {
  if (series.status != RunStatus::ok) {
    throw InputError(fmt::format(
        "{}: no baseline, because {}", series.result->folder.string(),
        series.status == RunStatus::failed ? "a trial failed" : series.result->shortfall()));
  }
  if (series.score.value_or(Estimate{}).value == 0) {
    throw InputError(fmt::format(
        "{} scores 0, so nothing could be worse; if its trials were late, raise --budget",
        series.label));
  }
  Baseline baseline{series.result->plan};
  baseline.plan.entrants = {series.entrant()};
  baseline.plan.budgets = {series.budget_s()};
  for (const Cell& cell : series.cells) {
    std::vector<std::int64_t>& values = baseline.values.emplace_back();
    for (const Trial* trial : cell.trials) values.push_back(trial->value);
  }
  return baseline;
}

Baseline read_baseline(const fs::path& path, ChangedSuite changed) {
  const Text text = read_text(path, kMaxSuiteBytes);
  if (trimmed(text.content).empty()) throw InputError(path.string() + ": the baseline is empty");
  const YamlMap keys = YamlValue::parse(text).map(
      {"schema", "plugin", "options", "suite", "suite_sha256", "instances", "budget",
       "suite_budgets", "seed", "seeds", "threads", "stop_at_record", "values"});
  keys["schema"].whole(kBaselineSchema, kBaselineSchema);

  Baseline baseline;
  Plan& plan = baseline.plan;
  Entrant& entrant = plan.entrants.emplace_back(Entrant{keys["plugin"].text()});
  for (const YamlValue& option : keys["options"].list()) {
    const YamlMap pair = option.map({"name", "value"});
    entrant.options[pair["name"].text()] = pair["value"].text();
  }
  read_instances(keys, path.parent_path(), plan);
  if (changed == ChangedSuite::refuse && keys["suite_sha256"].text() != plan.suite.hash()) {
    keys["suite_sha256"].fail(
        "the suite has changed since this baseline was made; --update renews it");
  }
  plan.budgets = {keys["budget"].budget()};
  plan.suite_budgets = keys["suite_budgets"].flag();
  plan.first_seed = keys["seed"].whole(0, UINT64_MAX);
  plan.seeds = keys["seeds"].whole(1, kMaxTrials / plan.suite.instances.size());
  plan.settings.threads = keys["threads"].whole(1, kMaxThreads);
  plan.settings.stop_at_record = keys["stop_at_record"].flag();

  const std::vector<std::string> ids = plan.suite.ids();
  const YamlMap rows = keys["values"].map(ids);
  for (const std::string& id : ids) {
    std::vector<std::int64_t>& values = baseline.values.emplace_back();
    for (const YamlValue& value : rows[id].list()) values.push_back(value.whole(0, INT64_MAX));
    if (values.size() != plan.seeds) {
      rows[id].fail(fmt::format("{} values for {} seeds", values.size(), plan.seeds));
    }
  }
  return baseline;
}

void write_baseline(const Baseline& baseline, const fs::path& path) {
  const Plan& plan = baseline.plan;
  YAML::Emitter out;
  const auto put = [&](const std::string& key, const auto& value) {
    out << YAML::Key << key << YAML::Value << YAML::Flow << value;
  };
  std::vector<Options> options;
  for (const auto& [name, value] : plan.entrants[0].options) {
    options.push_back({{"name", name}, {"value", value}});
  }
  out << YAML::BeginMap;
  put("schema", kBaselineSchema);
  put("plugin", plan.entrants[0].plugin);
  put("options", options);
  put("suite",
      is_builtin_suite(plan.suite_source)
          ? plan.suite_source
          : "./" + relative(fs::path(plan.suite_source), absolute(path).parent_path()).string());
  put("suite_sha256", plan.suite.hash());
  put("instances", plan.suite.ids());
  put("budget", budget_text(plan.budgets[0]));
  put("suite_budgets", plan.suite_budgets);
  put("seed", plan.first_seed);
  put("seeds", plan.seeds);
  put("threads", plan.settings.threads);
  put("stop_at_record", plan.settings.stop_at_record);
  out << YAML::Key << "values" << YAML::Value << YAML::BeginMap;
  for (std::size_t i = 0; i < baseline.values.size(); ++i) {
    put(plan.suite.instances[i].id, baseline.values[i]);
  }
  out << YAML::EndMap << YAML::EndMap;
  write_file(path, fmt::format("{}\n{}\n", kFirstLine, out.c_str()));
}

bool is_free_for_baseline(const fs::path& path) {
  if (!exists(path)) return true;
  if (!is_regular_file(path)) return false;
  const std::string bytes = read_bytes(path);
  return kFirstLine.starts_with(bytes) || bytes.find(kFirstLine) != std::string::npos;
}

}  // namespace truce
