#include "reports/views/conclusions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "reports/analysis/notices.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

std::string score_line(const Series& series) {
  if (series.status == RunStatus::failed) return "no score: a trial failed";
  if (series.status == RunStatus::incomplete) return "no score: trials are missing";
  if (!series.score) return "no score: an open instance has no record to compare with";
  std::string line = "score " + ratio_text(series.score->value);
  if (series.runs.size() > 1) {
    line += fmt::format(", the mean of {} seeds; worst {}", series.runs.size(),
                        ratio_text(series.worst));
  }
  if (series.why_unofficial.empty()) return line + " (official)";
  return fmt::format("{} (not official: {})", line, series.why_unofficial);
}

std::string score_gain_text(const Duel& duel) {
  const auto [gain, low, high] = duel.comparison.score_gain();
  std::string text = fmt::format("{} in {}", signed_text(gain, 4),
                                 duel.first->score ? "score" : "the logarithm of the value");
  if (duel.comparison.is_provisional()) return text;
  return fmt::format("{} (95% interval {} to {})", text, signed_text(low, 4), signed_text(high, 4));
}

std::string speedup_text(const Comparison& comparison, const Estimate& speedup) {
  std::string text = fmt::format("{:.2f} times as fast to the record", speedup.value);
  if (comparison.is_provisional()) return text;
  return fmt::format("{} (95% interval {:.2f} to {:.2f})", text, speedup.low, speedup.high);
}

/// The figure that decided, or else all that differ.
std::string margin_text(const Duel& duel) {
  const Comparison& comparison = duel.comparison;
  const std::optional<Estimate> speedup = comparison.speedup();
  const bool same_scores =
      std::ranges::count(comparison.score_gains, 0.0) == std::ssize(comparison.score_gains);
  std::string text = same_scores ? "the same score" : score_gain_text(duel);
  if (!speedup || (comparison.lead != Lead::none && comparison.by == Measure::value)) return text;
  return fmt::format("{}, and {}", text, speedup_text(comparison, *speedup));
}

std::string duel_on(const Duel& duel, const std::string& seeds) {
  const Comparison& comparison = duel.comparison;
  static constexpr std::array kForms = {"{} is behind {} on {}: {}.",
                                        "{} and {} cannot be told apart on {}: {}.",
                                        "{} leads {} on {}: {}."};
  std::string text =
      fmt::format(fmt::runtime(kForms[static_cast<int>(comparison.lead)]), full_label(*duel.first),
                  full_label(*duel.second), seeds, margin_text(duel));
  if (comparison.is_provisional()) {
    text += " That is too few seeds to tell luck from a gain; try --seeds 30.";
  }
  return text;
}

std::string race_text(const Race& race, const Duel& final) {
  std::string outcome = "did not confirm it";
  if (final.comparison.lead == Lead::ahead) {
    outcome = final.first == race.finalists.front() ? "confirmed it" : "overturned that";
  }
  return fmt::format(
      "{} won a race of {}, in which {} dropped as clearly behind. Fresh seeds {}. {}",
      race.finalists.front()->label, counted(race.seeds_due.size(), "setting"),
      fmt::format("{} {}", race.dropped.size(), race.dropped.size() == 1 ? "was" : "were"), outcome,
      duel_on(final, counted(final.comparison.seeds(), "fresh seed")));
}

}  // namespace

std::string duel_text(const Duel& duel) {
  return duel_on(duel, counted(duel.comparison.seeds(), "seed"));
}

std::vector<std::string> conclusions(std::span<const Series> all) {
  if (all.size() == 1) return {score_line(all.front())};
  std::vector<std::string> sentences;
  const std::string& why = all.front().why_unofficial;
  if (!why.empty() && std::ranges::count(all, why, &Series::why_unofficial) == std::ssize(all)) {
    sentences.push_back(fmt::format("Not official: {}.", why));
  }
  std::size_t raced = 0;
  for (const std::span<const Series> result : by_result(all)) {
    for (const Race& race : races(result)) {
      if (!race.final) continue;
      sentences.push_back(race_text(race, *race.final));
      raced = race.seeds_due.size();
    }
  }
  // If all were in one race, its final has the last word.
  if (raced == by_entrant(all).size()) return sentences;
  if (const std::optional<Duel> duel = leading_duel(all)) sentences.push_back(duel_text(*duel));
  return sentences;
}

std::string signed_text(double difference, int decimals) {
  if (!std::isfinite(difference)) return "?";
  const std::string size = fmt::format("{:.{}f}", std::abs(difference), decimals);
  if (size.find_first_not_of("0.") == std::string::npos) return size;
  return (difference < 0 ? "-" : "+") + size;
}

}  // namespace truce
