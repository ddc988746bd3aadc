// results.tsv, beside the results: exactly one whole row for each finished run.
#pragma once

#include "reports/analysis/standings.hpp"

namespace truce {

/// Gives each finished run its row, in place of any that it had. Many commands may do so at once.
/// If the table cannot be written, it is left as it was and the user is told.
void update_results_tsv(std::span<const Series> all);

}  // namespace truce
