#pragma once

#include <filesystem>

#include "harness/sandbox/protocol.hpp"

namespace truce {

/// The life of a newly forked worker: confine itself, load the plugin, solve, and exit.
[[noreturn]] void work(const protocol::Order::Descriptors& passed,
                       const std::filesystem::path& scratch);

}  // namespace truce
