// Says what a worker is to run, and what it may read.
#pragma once

#include "harness/loading/plugin_file.hpp"
#include "harness/trial/referee.hpp"

namespace truce {

/// The trial that a plugin fails without being run, if there is one.
std::optional<Trial> refusal_of(const PluginFile& plugin, const Assignment& assignment);

/// See sandbox/job_file.hpp.
Descriptor write_job(const PluginFile& plugin, const Assignment& assignment);

}  // namespace truce
