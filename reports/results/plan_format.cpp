#include "reports/results/plan_format.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/format.hpp"

namespace truce {
namespace {

/// A string that is not UTF-8, as a path may be, is saved once more as a list of its bytes.
constexpr const char* kBytesSuffix = "_bytes";

// Each calls `field(name, member)` for the members that are saved, for writing and reading alike.

void for_each_field(Entrant& it, auto field) {
  field("label", it.label);
  field("plugin", it.plugin);
  field("path", it.path);
  field("sha256", it.sha256);
  field("options", it.options);
  field("default_options", it.default_options);
  field("unchecked_imports", it.unchecked_imports);
}

void for_each_field(Settings& it, auto field) {
  field("threads", it.threads);
  field("stop_at_record", it.stop_at_record);
  field("stop_at_optimum", it.stop_at_optimum);
  field("confined", it.confined);
  field("memory_mib", it.memory_mib);
  field("data_files", it.data_files);
  field("arguments", it.arguments);
  field("until_stopped", it.until_stopped);
  field("trim", it.trim);
}

void for_each_field(Tolerances& it, auto field) {
  field("ratio", it.ratio);
  field("time", it.time);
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
  field("adaptive", it.adaptive);
  field("grid_seeds", it.grid_seeds);
  field("baseline", it.baseline);
  field("tolerances", it.tolerances);
  field("start_file", it.start_file);
  field("start", it.start);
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
  } else if constexpr (std::same_as<Value, Board>) {
    write_pieces(json, value);
  } else if constexpr (std::is_aggregate_v<Value>) {
    json.object([&] {
      for_each_field(value, [&]<typename Member>(const std::string& name, Member& it) {
        write_member(json.key(name), it);
        if constexpr (std::same_as<Member, std::string>) {
          if (is_utf8(it)) return;
          json.field(name + kBytesSuffix, std::vector<std::uint8_t>(it.begin(), it.end()));
        }
      });
    });
  } else if constexpr (std::same_as<Value, std::vector<Entrant>>) {
    json.array([&] {
      for (Entrant& entrant : value) write_member(json, entrant);
    });
  } else {
    json.value(value);
  }
}

Command command_named(std::string_view name) {
  const auto* const found = std::ranges::find(kCommandNames, name);
  if (found == kCommandNames.end()) throw InputError("unknown command");
  return static_cast<Command>(found - kCommandNames.begin());
}

template <typename Value>
void read_member(simdjson::dom::element json, Value& value) {
  if constexpr (std::same_as<Value, Command>) {
    value = command_named(json);
  } else if constexpr (std::same_as<Value, Piece>) {
    for (int i = 0; int* it : {&value.row, &value.col, &value.kind}) read_member(json.at(i++), *it);
  } else if constexpr (std::is_aggregate_v<Value>) {
    for_each_field(value, [object = json.get_object().value()](const std::string& name, auto& it) {
      simdjson::dom::element given;
      if (!object[name + kBytesSuffix].get(given) || !object[name].get(given))
        read_member(given, it);
    });
  } else if constexpr (std::same_as<Value, std::string>) {
    std::vector<std::uint8_t> bytes;
    if (json.is_array()) read_member(json, bytes);
    value = json.is_array() ? std::string(bytes.begin(), bytes.end()) : std::string(json);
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

void write_pieces(JsonWriter& json, BoardView board) {
  json.array(board, [&](const Piece& it) { json.tuple(it.row, it.col, it.kind); });
}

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
