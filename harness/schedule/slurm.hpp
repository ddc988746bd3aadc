// A plan as a Slurm job array. Each task resumes one shard, a result of its own inside the main
// one.
#pragma once

#include "reports/results/result.hpp"

namespace truce {

/// Submits the shards that have trials left, and waits for them. Returns whether there were any.
/// Throws Interrupted if told to stop waiting; the job goes on.
bool run_on_slurm(const Result& result, const std::vector<std::string>& sbatch_options);

}  // namespace truce
