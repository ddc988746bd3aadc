// What a solver needs of the system to run: an interpreter or shared libraries, and the right to
// read them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace truce {

struct Interpreter {
  std::vector<std::string> command;      ///< an absolute path, and the first arguments
  std::vector<std::string> environment;  ///< names and values, in turn
  std::vector<std::string> readable;     ///< files and folders, by their real paths
  std::vector<std::string> listable;     ///< folders
};

/// The system's Python, or that of TRUCE_PYTHON, set to run python/adapter.py. It may read its
/// standard library and no other package. Throws an InputError if there is none.
const Interpreter& python_interpreter();

/// The one that a script's `#!` line names. It may read all its packages.
/// Throws an InputError if there is none.
Interpreter script_interpreter(std::string_view script);

/// The folders of the system's shared libraries, and their index.
const std::vector<std::string>& system_libraries();

/// The files of the C and C++ runtimes, with OpenMP if `parallel`, and the same index.
const std::vector<std::string>& runtime_libraries(bool parallel);

/// The folders that an environment variable lists.
std::vector<std::string> search_path(const char* variable);

}  // namespace truce
