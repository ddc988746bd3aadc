#include "reports/results/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "instances/catalogue.hpp"
#include "support/format.hpp"

namespace truce {

std::vector<std::string> Entrant::option_words() const {
  std::vector<std::string> words;
  words.reserve(options.size());
  for (const auto& [name, value] : options) words.push_back(fmt::format("{}={}", name, value));
  return words;
}

std::size_t Plan::size() const {
  return entrants.size() * budgets.size() * seeds * suite.instances.size();
}

std::size_t Plan::index_of(const Place& place) const {
  const std::size_t run = (((place.entrant * budgets.size()) + place.budget) * seeds) + place.seed;
  return (run * suite.instances.size()) + place.instance;
}

Place Plan::place_of(std::size_t index) const {
  const auto digit = [&](std::size_t base) { return std::exchange(index, index / base) % base; };
  Place place;
  place.instance = digit(suite.instances.size());
  place.seed = digit(seeds);
  place.budget = digit(budgets.size());
  place.entrant = index;
  return place;
}

double Plan::budget(const Instance& instance, std::size_t number) const {
  return suite_budgets ? instance.budget.value_or(budgets[number]) : budgets[number];
}

std::string Plan::why_unofficial(const Place& place) const {
  static const std::string official = builtin_suite("official").hash();
  std::vector<std::string> reasons;
  const auto unless = [&](bool as_official, std::string reason) {
    if (!as_official) reasons.push_back(std::move(reason));
  };
  unless(suite.instances.size() == builtin_suite("official").instances.size() &&
             suite.hash() == official,
         "not the whole official suite");
  unless(budgets[place.budget] == kDefaultBudget, "a budget other than 6 s");
  unless(entrants[place.entrant].default_options, "options other than the defaults");
  unless(settings.threads == 1, "more than one thread");
  unless(machine.cores == 0 || settings.threads <= machine.cores || cluster.tasks > 0,
         fmt::format("{} threads shared {}", settings.threads, counted(machine.cores, "core")));
  unless(settings.confined, "unconfined");
  unless(!entrants[place.entrant].unchecked_imports, "a script whose imports are not checked");
  unless(!settings.until_stopped, "run until stopped");
  unless(!settings.trim, "trimmed armies");
  unless(settings.memory_mib <= kDefaultMemoryMiB, "a raised memory cap");
  unless(!settings.stop_at_record && !settings.stop_at_optimum, "stopped at the record");
  unless(start_file.empty(), "started from a given board");
  return fmt::format("{}", fmt::join(reasons, "; "));
}

std::string Plan::rerun_command(const Place& place) const {
  const Entrant& entrant = entrants[place.entrant];
  const Instance& chosen = instance(place);
  std::string line = shell_quoted(program) + " run " + shell_quoted(entrant.path);
  const auto flag = [&](std::string_view name, const auto& value) {
    line += fmt::format(" --{} {}", name, shell_quoted(fmt::to_string(value)));
  };
  if (suite_source != "official") flag("suite", suite_source);
  flag(chosen.id == std::to_string(chosen.task.shape.n) ? "n" : "instance", chosen.id);
  flag("seed", seed(place));
  flag("budget", budget_text(budget(place)));
  for (const std::string& option : entrant.option_words()) flag("option", option);
  if (settings.threads != 1) flag("threads", settings.threads);
  if (settings.memory_mib != kDefaultMemoryMiB) flag("memory", settings.memory_mib);
  if (!start_file.empty()) flag("start", start_file);
  if (settings.stops_at(chosen)) line += " --stop-at-record";
  for (const std::string& file : settings.data_files) flag("with", file);
  if (settings.arguments != kDefaultArguments) flag("args", settings.arguments);
  if (settings.until_stopped) line += " --until-stopped";
  if (settings.trim) line += " --trim";
  if (!settings.confined) line += " --unconfined";
  return line;
}

void Plan::check_size() const {
  const double trials = 1.0 * entrants.size() * budgets.size() * seeds * suite.instances.size();
  if (trials < 1 || trials > kMaxTrials) {
    throw InputError(fmt::format("a plan has 1 to {} trials, not {:.0f}", kMaxTrials, trials));
  }
  if (seed({.seed = seeds - 1}) < first_seed)
    throw InputError("the last seed does not fit 64 bits");
}

std::string Plan::difference(const Plan& other) const {
  const auto same_entrant = [](const Entrant& a, const Entrant& b) {
    return a.sha256 == b.sha256 && a.options == b.options;
  };
  if (command != other.command) return "command";
  if (suite.hash() != other.suite.hash()) return "suite or instances";
  if (!std::ranges::equal(entrants, other.entrants, same_entrant)) return "plugin files or options";
  if (budgets != other.budgets || suite_budgets != other.suite_budgets) return "budgets";
  if (first_seed != other.first_seed || seeds != other.seeds || grid_seeds != other.grid_seeds)
    return "seeds";
  if (settings != other.settings) return "settings";
  if (start != other.start) return "board to start from";
  if (shard.count != other.shard.count) return "number of shards";
  return {};
}

}  // namespace truce
