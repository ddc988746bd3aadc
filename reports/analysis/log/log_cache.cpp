#include "reports/analysis/log/log_cache.hpp"

#include <simdjson.h>

#include <tuple>

#include "support/files.hpp"
#include "support/json.hpp"

namespace truce {
namespace {

/// Change the number whenever a field or a rule for keeping changes.
constexpr std::string_view kCacheFile = ".log-cache-1.json";

// Each record is saved as an array of these members.

auto members(CachedResult& it) {
  return std::tie(it.name, it.stamp, it.started, it.created_ns, it.note, it.unfinished,
                  it.experiments);
}

auto members(CachedExperiment& it) {
  return std::tie(it.label, it.solver, it.conditions, it.conditions_text, it.failure, it.seeds,
                  it.disturbed, it.over_budget, it.score, it.time_to_record_s, it.source,
                  it.source_bytes, it.assessment, it.rival);
}

auto members(Assessment& it) {
  return std::tie(it.decision, it.ground, it.too_few_seeds, it.score_gain, it.speedup,
                  it.bytes_added, it.helped, it.hurt);
}

constexpr std::size_t count_of(Decision /*any*/) { return kDecisionNames.size(); }
constexpr std::size_t count_of(Ground /*any*/) { return kGroundNames.size(); }

template <typename Value>
void write_cached(JsonWriter& json, Value& value) {
  if constexpr (std::is_aggregate_v<Value>) {
    json.array(
        [&] { std::apply([&](auto&... it) { (write_cached(json, it), ...); }, members(value)); });
  } else if constexpr (std::is_enum_v<Value>) {
    json.value(static_cast<int>(value));
  } else if constexpr (requires { value.emplace_back(); }) {
    json.array([&] {
      for (auto& item : value) write_cached(json, item);
    });
  } else {
    json.value(value);
  }
}

template <typename Value>
void read_cached(simdjson::dom::element json, Value& value) {
  if constexpr (std::is_aggregate_v<Value>) {
    std::size_t index = 0;
    std::apply([&](auto&... it) { (read_cached(json.at(index++), it), ...); }, members(value));
  } else if constexpr (std::is_enum_v<Value>) {
    value = static_cast<Value>(std::uint64_t(json) % count_of(value));
  } else if constexpr (std::same_as<Value, std::string>) {
    value = std::string_view(json);
  } else if constexpr (requires { value.emplace_back(); }) {
    for (const simdjson::dom::element item : json.get_array())
      read_cached(item, value.emplace_back());
  } else if constexpr (requires { value.emplace(); }) {
    if (!json.is_null()) read_cached(json, value.emplace());
  } else {
    value = Value(json);
  }
}

}  // namespace

std::unordered_map<std::string, CachedResult> read_log_cache(const std::filesystem::path& out) try {
  if (!is_regular_file(out / kCacheFile)) return {};
  std::vector<CachedResult> results;
  simdjson::dom::parser parser;
  read_cached(parser.parse(read_bytes(out / kCacheFile)), results);

  std::unordered_map<std::string, CachedResult> by_name;
  for (CachedResult& result : results) by_name.emplace(std::string(result.name), std::move(result));
  return by_name;
} catch (const std::exception&) {
  return {};
}

void write_log_cache(const std::filesystem::path& out, std::vector<CachedResult>& results) try {
  std::string text;
  JsonWriter json(text);
  write_cached(json, results);
  // `write_file` would write through a link, which a folder from someone else might hold.
  if (is_symlink(out / kCacheFile)) remove(out / kCacheFile);
  write_file(out / kCacheFile, text);
} catch (const std::runtime_error&) {
  return;  // the next call redoes the work
}

}  // namespace truce
