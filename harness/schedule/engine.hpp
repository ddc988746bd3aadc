// The one engine behind `run`, `sweep` and `gate`.
#pragma once

#include "harness/loading/plugin_file.hpp"
#include "harness/schedule/cores.hpp"
#include "harness/schedule/progress.hpp"
#include "reports/results/journal.hpp"

namespace truce {

/// The trials of a result's own shard that have yet to run, in the order in which they will:
/// seed by seed, with rivals side by side, so that a drift of the machine falls on all alike.
std::vector<std::size_t> pending_trials(const Result& result);

/// Runs the trials in parallel, and journals each as it ends. One that the machine disturbed is
/// first run again. `files` has one for each entrant.
/// Throws Interrupted, or the first failure of the harness, when no worker is left.
void run_trials(Journal& journal, const std::vector<std::size_t>& pending,
                const std::vector<const PluginFile*>& files, const CoreShares& cores,
                Progress& progress);

}  // namespace truce
