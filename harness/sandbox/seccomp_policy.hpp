// The two seccomp programs of a confined worker, compiled on first use.
//
// Installing a program takes time in proportion to its length: a millisecond for the whole list.
// So the keeper takes on the list once, and each worker adds only a few lines to what it inherits.
#pragma once

#include <string>

namespace truce {

/// All that a keeper or its workers may ask of the kernel.
const std::string& keeper_filter();

/// Takes away from a worker what only its keeper needs.
const std::string& worker_filter();

std::string system_call_name(int number);

}  // namespace truce
