#include "reports/results/journal_format.hpp"

#include <fmt/compile.h>

#include <algorithm>

#include "support/digest.hpp"
#include "support/json.hpp"
#include "verifier/formats/json_boards.hpp"

namespace truce {

NLOHMANN_JSON_SERIALIZE_ENUM(Command, {{Command::run, "run"},
                                       {Command::sweep, "sweep"},
                                       {Command::gate, "gate"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entrant, label, plugin, path, sha256, options, default_options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, threads, stop_at_record, confined, memory_mib)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, number, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cluster, tasks, sbatch_options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, processor, system, cores, jobs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, command, suite_source, entrants, budgets, suite_budgets,
                                   first_seed, seeds, settings, shard, cluster, note, started,
                                   program, version, machine)

namespace {

namespace ondemand = simdjson::ondemand;

constexpr std::string_view kSealKey = R"(,"seal":")";

std::string seal_of(std::string_view open) {
  return fmt::format("{}{}\"}}", kSealKey, checksum(open));
}

Status parse_status(std::string_view name) {
  const auto* const found = std::ranges::find(kStatusNames, name);
  if (found == kStatusNames.end()) throw InputError(fmt::format("unknown status '{:.40}'", name));
  return static_cast<Status>(found - kStatusNames.begin());
}

void read_improvements(ondemand::array pairs, std::vector<Improvement>& improvements) {
  for (ondemand::array pair : pairs) {
    Improvement& improvement = improvements.emplace_back();
    for (bool first = true; ondemand::value number : pair) {
      if (std::exchange(first, false)) {
        improvement.time_s = number;
      } else {
        improvement.value = number;
      }
    }
  }
  improvements.shrink_to_fit();
}

/// Only budgets are fractions. Any other would be cast to an integer, with no check of its range.
bool refuse_wild_fraction(int /*depth*/, nlohmann::json::parse_event_t /*event*/,
                          nlohmann::json& value) {
  if (value.is_number_float() && (value <= 0 || value > kLongestBudget)) {
    throw InputError(fmt::format("the number {} is out of range", value.dump()));
  }
  return true;
}

}  // namespace

std::string plan_line(const Plan& plan) {
  Json header = {{"schema", kSchema}, {"suite", plan.suite.name}};
  header["suite_sha256"] = plan.suite.hash();
  header["plan"] = nlohmann::json(plan);
  const std::string open = open_object(header);
  return open + seal_of(open);
}

std::pair<Plan, std::string> parse_plan_line(std::string_view line) {
  const auto header = nlohmann::json::parse(line, refuse_wild_fraction);
  if (const int schema = header.at("schema"); schema != kSchema) {
    throw InputError(fmt::format("schema {}, but this truce reads schema {}", schema, kSchema));
  }
  Plan plan = header.at("plan");
  if (plan.shard.number < 1 || plan.shard.number > plan.shard.count ||
      plan.cluster.tasks > kMaxShards || plan.settings.threads < 1) {
    throw InputError("the plan's shards or threads are out of range");
  }
  return {std::move(plan), header.at("suite_sha256")};
}

std::string trial_line(const Plan& plan, const Trial& trial, BoardView board,
                       const std::string& answers) {
  const Place place = plan.place_of(trial.index);
  const Instance& instance = plan.instance(place);
  Json object;
  object["trial"] = trial.index;
  object["plugin"] = plan.entrants[place.entrant].label;
  object["seed"] = plan.seed(place);
  object["budget_s"] = plan.budget(place);
  object["instance"] = instance.id;
  object["n"] = instance.task.shape.n;
  object["kinds"] = instance.task.shape.kinds;
  object["torus"] = instance.task.shape.torus;
  object["status"] = name_of(trial.status);
  object["value"] = trial.value;
  object["record"] = instance.record;
  object["record_ratio"] = instance.ratio(trial.value);
  object["load_s"] = trial.load_s;
  object["time_to_record_s"] = or_null(trial.time_to_record_s);
  object["wall_s"] = trial.wall_s;
  object["cpu_s"] = trial.cpu_s;
  object["peak_memory_kib"] = trial.peak_memory_kib;
  object["detail"] = trial.detail;
  object["reported"] = trial.reported;
  if (!answers.empty()) object["answers"] = answers;
  if (trial.failed()) {
    object["output"] = trial.output;
    object["rerun"] = plan.rerun_command(place);
  }

  // As JSON values, the five million queens of the largest board would take half a gigabyte.
  std::string line = open_object(object);
  const auto put_list = [&](std::string_view key, const auto& items, auto put_item) {
    line += fmt::format(R"(,"{}":[)", key);
    for (std::array<char, 64> room; const auto& item : items) {
      line.append(room.data(), put_item(room.data(), item));
    }
    if (line.back() == ',') line.pop_back();
    line += ']';
  };
  put_list("improvements", trial.improvements, [](char* out, const Improvement& step) {
    return fmt::format_to(out, FMT_COMPILE("[{},{}],"), step.time_s, step.value);
  });
  put_list("board", board, [](char* out, const Piece& piece) {
    return fmt::format_to(out, FMT_COMPILE("[{},{},{}],"), piece.row, piece.col, piece.kind);
  });
  line += seal_of(line);
  return line;
}

TrialLine TrialParser::parse(std::string& line, bool with_board) {
  line.reserve(line.size() + simdjson::SIMDJSON_PADDING);
  ondemand::document document = parser_.iterate(line.data(), line.size(), line.capacity());
  ondemand::object object = document;

  // In the order of writing, which costs one pass.
  TrialLine parsed;
  Trial& trial = parsed.trial;
  trial.index = std::uint64_t(object["trial"]);
  trial.status = parse_status(object["status"]);
  trial.value = object["value"];
  parsed.record = object["record"];
  trial.load_s = object["load_s"];
  if (ondemand::value time = object["time_to_record_s"]; !time.is_null()) {
    trial.time_to_record_s = double(time);
  }
  trial.wall_s = object["wall_s"];
  trial.cpu_s = object["cpu_s"];
  trial.peak_memory_kib = object["peak_memory_kib"];
  trial.detail = std::string_view(object["detail"]);
  for (ondemand::field figure : ondemand::object(object["reported"])) {
    const std::string_view name = figure.unescaped_key();
    trial.reported.emplace(name, std::int64_t(figure.value()));
  }
  if (trial.failed()) trial.output = std::string_view(object["output"]);
  read_improvements(object["improvements"], trial.improvements);
  if (with_board) {
    read_json_pieces(object["board"], std::nullopt, parsed.board);
    if (std::string_view name; !object["answers"].get(name)) parsed.answers = name;
  }
  return parsed;
}

bool is_seal_intact(std::string_view line) {
  const std::size_t at = line.rfind(kSealKey);
  return at != std::string_view::npos && line.substr(at) == seal_of(line.substr(0, at));
}

}  // namespace truce
