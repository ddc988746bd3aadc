// What a result must announce, whatever else it shows.
#pragma once

#include "reports/analysis/standings.hpp"

namespace truce {

struct Notice {
  std::string text;
  const Instance* instance = nullptr;  ///< if it is about a board above that instance's record
};

/// Boards above their records, also in failed and late trials, and claims that verified boards
/// contradict, within one suite.
std::vector<Notice> find_notices(std::span<const Series> all);

/// Their texts alone.
std::vector<std::string> notices(std::span<const Series> all);

/// Why the figures may mislead: for each entrant, its trials that were disturbed, late or over
/// budget.
std::vector<std::string> cautions(std::span<const Series> all);

/// For each open instance, the best board and where it is.
std::vector<std::string> open_boards(std::span<const Series> all);

/// A series' label, with its budget if its plan has several.
std::string full_label(const Series& series);

}  // namespace truce
