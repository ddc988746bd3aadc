#include "reports/views/html/trial_details.hpp"

#include <algorithm>

#include "reports/views/html/gallery.hpp"
#include "reports/views/summaries.hpp"

namespace truce {
namespace {

constexpr std::size_t kMostFailures = 20;
constexpr std::size_t kMostOutputs = 200;

}  // namespace

void add_failures(Element page, Figures& figures, const std::vector<const Result*>& results) {
  if (std::ranges::none_of(results, &Result::has_failure)) return;
  page.add("h2").text("Failed trials");
  std::size_t failures = 0;
  for (const Result* result : results) {
    const std::size_t room = kMostFailures - std::min(failures, kMostFailures);
    failures += for_each_failure(*result, room, [&](const SavedTrial& trial) {
      Element card = page.add("div", {{"class", "failure"}});
      Element words = card.add("div");
      words.add("b").text(failure_title(result->plan, trial));
      words.add("pre").text(trial.detail);
      if (!trial.output.empty()) words.add("pre", {{"class", "output"}}).text(trial.output);
      words.add("code").text(result->plan.rerun_command(result->plan.place_of(trial.index)));
      add_wrong_board(card, figures, *result, trial);
    });
  }
  if (failures > kMostFailures) {
    add_note(page, fmt::format("The first {} of {} failures.", kMostFailures, failures));
  }
}

void add_outputs(Element page, const std::vector<const Result*>& results) {
  std::vector<std::pair<const Plan*, const Trial*>> printed;
  for (const Result* result : results) {
    for (std::size_t index = 0; index < result->plan.size(); ++index) {
      const Trial* trial = result->find(index);
      if (trial == nullptr || trial->failed() || trial->output.empty()) continue;
      printed.emplace_back(&result->plan, trial);
    }
  }
  if (printed.empty()) return;
  page.add("h2").text("Output");
  Element fold = add_fold(page, "What the solver printed, in " + counted(printed.size(), "trial"));
  if (printed.size() > kMostOutputs) {
    add_note(fold, fmt::format("The first {} are shown. The journal has them all.", kMostOutputs));
    printed.resize(kMostOutputs);
  }
  for (const auto& [plan, trial] : printed) {
    fold.add("h3").text(failure_title(*plan, *trial));
    fold.add("pre", {{"class", "output"}}).text(trial->output);
  }
}

}  // namespace truce
