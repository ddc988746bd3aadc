// Checks a saved result with no plugin.
#pragma once

#include "reports/results/result.hpp"

namespace truce {

/// Verifies every saved board again, and compares the values, records and seals with it.
/// Returns what does not hold, each with its place.
std::vector<std::string> audit(const Result& result);

}  // namespace truce
