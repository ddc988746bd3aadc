// Which cores the trials get.
#pragma once

#include <optional>
#include <vector>

#include "reports/results/plan.hpp"

namespace truce {

using Cores = std::vector<int>;

struct CoreShares {
  std::vector<Cores> jobs;  ///< no two share a core
  Cores spare;              ///< for the harness's own work
};

/// Shares out the cores that affinity and any container's quota allow. By default there is a job
/// for each `threads` physical cores, but never more than `most_useful`.
CoreShares share_cores(std::optional<int> jobs, int threads, std::size_t most_useful);

/// Confines the calling thread, and the processes that it starts from now on.
void pin_thread(const Cores& cores);

Machine describe_machine();

}  // namespace truce
