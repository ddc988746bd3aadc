#pragma once

#include <string>

namespace truce {

/// The seccomp program of a confined worker, compiled on first use.
const std::string& system_call_filter();

}  // namespace truce
