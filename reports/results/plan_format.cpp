#include "reports/results/plan_format.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace truce {
namespace {

// Each calls `field(name, member)` for the members that are saved, for writing and reading alike.

void for_each_field(Entrant& it, auto field) {
  field("label", it.label);
  field("plugin", it.plugin);
  field("path", it.path);
  field("sha256", it.sha256);
  field("options", it.options);
  field("default_options", it.default_options);
}

void for_each_field(Settings& it, auto field) {
  field("threads", it.threads);
  field("stop_at_record", it.stop_at_record);
  field("confined", it.confined);
  field("memory_mib", it.memory_mib);
}

void for_each_field(Shard& it, auto field) {
  field("number", it.number);
  field("count", it.count);
}

void for_each_field(Cluster& it, auto field) {
  field("tasks", it.tasks);
  field("sbatch_options", it.sbatch_options);
}

void for_each_field(Machine& it, auto field) {
  field("processor", it.processor);
  field("system", it.system);
  field("cores", it.cores);
  field("jobs", it.jobs);
}

void for_each_field(Plan& it, auto field) {
  field("command", it.command);
  field("suite_source", it.suite_source);
  field("entrants", it.entrants);
  field("budgets", it.budgets);
  field("suite_budgets", it.suite_budgets);
  field("first_seed", it.first_seed);
  field("seeds", it.seeds);
  field("settings", it.settings);
  field("shard", it.shard);
  field("cluster", it.cluster);
  field("note", it.note);
  field("started", it.started);
  field("program", it.program);
  field("version", it.version);
  field("machine", it.machine);
}

template <typename Value>
void write_member(JsonWriter& json, Value& value) {
  if constexpr (std::same_as<Value, Command>) {
    json.value(name_of(value));
  } else if constexpr (std::is_aggregate_v<Value>) {
    json.object([&] {
      for_each_field(value, [&](const char* name, auto& it) { write_member(json.key(name), it); });
    });
  } else if constexpr (std::same_as<Value, std::vector<Entrant>>) {
    json.array([&] {
      for (Entrant& entrant : value) write_member(json, entrant);
    });
  } else {
    json.value(value);
  }
}

template <typename Value>
void read_member(simdjson::dom::element json, Value& value) {
  if constexpr (std::same_as<Value, Command>) {
    const auto* const name = std::ranges::find(kCommandNames, std::string_view(json));
    if (name == kCommandNames.end()) throw InputError("unknown command");
    value = static_cast<Command>(name - kCommandNames.begin());
  } else if constexpr (std::is_aggregate_v<Value>) {
    for_each_field(value, [object = json.get_object().value()](const char* name, auto& it) {
      if (simdjson::dom::element given; !object[name].get(given)) read_member(given, it);
    });
  } else if constexpr (std::same_as<Value, std::string>) {
    value = std::string_view(json);
  } else if constexpr (std::same_as<Value, Options>) {
    for (const auto [name, it] : json.get_object()) read_member(it, value[std::string(name)]);
  } else if constexpr (std::ranges::range<Value>) {
    for (const simdjson::dom::element it : json.get_array()) read_member(it, value.emplace_back());
  } else if constexpr (std::same_as<Value, bool> || std::floating_point<Value>) {
    value = Value(json);
  } else if (std::uint64_t number = 0; !json.get(number) && std::in_range<Value>(number)) {
    value = number;
  } else {
    throw InputError(fmt::format("the number {:.40} is out of range", simdjson::minify(json)));
  }
}

}  // namespace

void write_plan(JsonWriter& json, const Plan& plan) { write_member(json, const_cast<Plan&>(plan)); }

Plan read_plan(simdjson::dom::element json) {
  Plan plan;
  read_member(json, plan);
  const auto is_budget = [](double time) { return time > 0 && time <= kLongestBudget; };
  if (plan.shard.number < 1 || plan.shard.number > plan.shard.count ||
      plan.cluster.tasks > kMaxShards || plan.settings.threads < 1 ||
      !std::ranges::all_of(plan.budgets, is_budget)) {
    throw InputError("the plan's shards, threads or budgets are out of range");
  }
  return plan;
}

}  // namespace truce
