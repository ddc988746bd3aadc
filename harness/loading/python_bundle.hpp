#pragma once

#include "harness/loading/source_build.hpp"

namespace truce {

/// A Python solver and its helpers, as paths and sources in turn, each ending in a NUL.
/// The helpers are the .py files beside it, and those under any folder there that they name.
std::string bundle_python(const std::filesystem::path& solver);

/// The solver, and those of a bundle's helpers that an import line leads to.
Sources imported_sources(std::string_view bundle);

/// Whether `name` is a word of a line that imports something.
bool is_imported(std::string_view name, std::string_view sources);

/// Whether a source defines or imports `queens(n, time_budget, seed)`, as far as its text shows.
bool has_queens_function(std::string_view source);

}  // namespace truce
