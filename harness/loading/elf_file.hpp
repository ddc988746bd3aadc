#pragma once

#include <string>
#include <vector>

namespace truce {

/// The libraries that a shared library names as needed.
/// Throws an InputError if `image` is not a whole shared library.
std::vector<std::string> needed_libraries(std::string& image);

}  // namespace truce
