// What a command does for `truce log` as it starts a result, and as it ends a run.
#pragma once

#include "harness/cli/common/flags.hpp"
#include "harness/loading/plugin_file.hpp"
#include "reports/results/result.hpp"

namespace truce {

/// `files` has the file of each entrant.
void save_sources(const std::filesystem::path& folder, const Plan& plan,
                  const std::vector<const PluginFile*>& files);

/// Prints how a run compares with the best so far. A log that cannot be read fails no run.
void show_place_in_log(const Result& result, const FormatFlags& format);

}  // namespace truce
