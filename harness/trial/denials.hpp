// What confinement denied a worker, in words.
#pragma once

#include <optional>
#include <string>

#include "harness/sandbox/protocol.hpp"

namespace truce {

/// "confinement denied: socket; opening /etc/passwd", or empty if it denied nothing.
std::string describe(const protocol::Denials& denials);

/// The name of the first shared library that it was not allowed to open.
std::optional<std::string> denied_library(const protocol::Denials& denials);

}  // namespace truce
