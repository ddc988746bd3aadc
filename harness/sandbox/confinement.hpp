// Three mechanisms, none of which needs root, cgroups or namespaces: Landlock for files, a seccomp
// filter for everything else that reaches outside the process, and resource limits.
#pragma once

#include <filesystem>

#include "harness/sandbox/job_file.hpp"

namespace truce {

/// For a keeper, and so for all its workers. Throws if the kernel cannot do it.
/// Returns the descriptor on which the filter asks about calls. There is none where an outer
/// sandbox already listens, as under WSL 2.
Descriptor confine_keeper(std::string_view filter);

/// Confines the calling process, which must have one thread, for good. Throws if the kernel cannot.
void confine(const protocol::JobFile& file, const std::filesystem::path& scratch);

}  // namespace truce
