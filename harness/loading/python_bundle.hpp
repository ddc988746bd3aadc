#pragma once

#include <filesystem>
#include <string>

namespace truce {

/// A Python solver and its helpers, as paths and sources in turn, each ending in a NUL.
/// The helpers are the .py files beside it, and those under any folder there that they name.
std::string bundle_python(const std::filesystem::path& solver);

}  // namespace truce
