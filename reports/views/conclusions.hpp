// What a comparison found, in sentences that every view shares.
#pragma once

#include "reports/analysis/race.hpp"

namespace truce {

/// "A leads B on 30 seeds: +0.0120 in score (95% interval +0.0071 to +0.0169)."
std::string duel_text(const Duel& duel);

/// For series over the same instances: which are not official, and what came of any race. The last
/// sentence is the answer: the score, the budget that is enough, or who leads.
std::vector<std::string> conclusions(std::span<const Series> all);

/// A difference with its sign, or "?" if it is infinite.
std::string signed_text(double difference, int decimals);

}  // namespace truce
