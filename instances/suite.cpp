#include "instances/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/digest.hpp"

namespace truce {
namespace {

/// The parts of a range that hold none of the numbers.
std::vector<Range> gaps_in(Range range, const std::set<std::size_t>& numbers) {
  std::vector<Range> gaps;
  for (const std::size_t number : numbers) {
    if (!range.holds(number)) continue;
    if (number > range.first) gaps.push_back({range.first, number - 1});
    range.first = number + 1;
  }
  if (range.first <= range.last) gaps.push_back(range);
  return gaps;
}

}  // namespace

const std::vector<std::string>& goal_names() {
  static const std::vector<std::string> names = {"best", "all", "count"};
  return names;
}

const std::vector<std::string>& record_status_names() {
  static const std::vector<std::string> names = {"best_known", "proven", "settled", "formula",
                                                 "unpublished"};
  return names;
}

std::string default_id(const Task& task) {
  const auto& [n, kinds, torus] = task.shape;
  return fmt::format("{}{}{}", n, kinds == task.problem->kinds(n) ? "" : fmt::format("-k{}", kinds),
                     torus ? "-torus" : "");
}

std::string Suite::hash() const {
  // Saved results hold this hash: its input must never change.
  std::string facts = fmt::format("{}\n", standard_library_only);
  for (const Instance& instance : instances) {
    const Task& task = instance.task;
    const std::string_view clues = task.has_clues() ? task.puzzles->bytes() : "";
    facts += fmt::format("{} {} {} {} {} {} {} {} {}\n", task.problem->name, name_of(task.goal),
                         task.shape.n, task.shape.kinds, task.shape.torus, task.max_solutions,
                         instance.record.value_or(0), instance.budget.value_or(0), checksum(clues));
  }
  return sha256(facts);
}

std::vector<std::string> Suite::ids() const {
  std::vector<std::string> all(instances.size());
  std::ranges::transform(instances, all.begin(), &Instance::id);
  return all;
}

void Suite::select(const std::vector<std::string>& wanted) {
  const std::vector<std::string> known = ids();
  std::set<std::string> unfound(wanted.begin(), wanted.end());
  std::erase_if(instances, [&](const Instance& it) { return unfound.erase(it.id) == 0; });
  if (!unfound.empty()) throw InputError(unknown_name("instance", *unfound.begin(), known));
}

std::vector<Range> Suite::select(int Shape::* field, const std::vector<Range>& ranges) {
  std::set<std::size_t> present;
  std::vector<Range> lacking;
  for (const Instance& instance : instances) present.insert(instance.task.shape.*field);
  for (const Range& range : ranges) {
    std::ranges::copy(gaps_in(range, present), std::back_inserter(lacking));
    if (std::ranges::any_of(present, [&](std::size_t value) { return range.holds(value); }))
      continue;
    throw InputError(fmt::format("the suite '{}' has no instance with {}; it has {}", name,
                                 ranges_text({range}), ranges_text(ranges_of(present))));
  }
  std::erase_if(instances, [&](const Instance& instance) {
    return std::ranges::none_of(
        ranges, [&](const Range& range) { return range.holds(instance.task.shape.*field); });
  });
  return lacking;
}

}  // namespace truce
