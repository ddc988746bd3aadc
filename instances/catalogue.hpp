// The suites that are built into the program.
#pragma once

#include "instances/suite.hpp"

namespace truce {

/// The official suite first.
std::vector<std::string> builtin_suite_names();

bool is_builtin_suite(std::string_view name);

/// Parsed on first use.
const Suite& builtin_suite(std::string_view name);

/// A built-in suite by name, or else a file.
Suite load_suite(const std::string& name_or_file);

/// The built-in instance that holds the record for a task; null if there is none.
/// The number of boards serves both for listing and for counting them.
const Instance* find_record(const Task& task);

/// The plugins that `truce solve` tries for a problem.
std::vector<std::string> default_solvers(const Problem& problem);

}  // namespace truce
