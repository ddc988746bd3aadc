// Three mechanisms, none of which needs root, cgroups or namespaces: Landlock for files, a seccomp
// filter for everything else that reaches outside the process, and resource limits.
#pragma once

#include <filesystem>
#include <string>

#include "harness/sandbox/protocol.hpp"

namespace truce {

/// For a keeper, and so for all its workers. Throws if the kernel cannot do it.
void confine_keeper(std::string_view filter);

/// Confines the calling process, which must have one thread, for good. Throws if the kernel cannot.
void confine(const protocol::Job& job, std::string_view filter,
             const std::filesystem::path& scratch, const std::vector<std::string>& readable);

}  // namespace truce
