// Finding a plugin and taking a copy of it. The harness reads the file, but never loads it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace truce {

/// A plugin as it was at one moment: rebuilding the file changes neither the code nor the hash.
struct PluginFile {
  std::filesystem::path path;
  std::string sha256;
  Descriptor code;  ///< sealed; for Python, a bundle of the solver and its helpers
  bool python = false;
  std::vector<std::string> needs;  ///< shared libraries

  /// The first library that it needs beyond the C and C++ runtimes.
  std::optional<std::string> foreign_library(bool allow_sanitizers) const;
};

bool is_sanitizer_library(std::string_view name);

/// Where the worker, the bundled plugins and the CMake package are.
std::filesystem::path library_folder();

/// The folders that an environment variable lists.
std::vector<std::string> search_path(const char* variable);

/// The plugins in TRUCE_PLUGIN_PATH and then the bundled ones. The first of a name hides the rest.
std::vector<std::filesystem::path> available_plugins();

/// What a file is called until it has been loaded, and what a Python solver is always called.
std::string name_by_path(const std::filesystem::path& path);

/// Takes a name or a path. Throws an InputError if there is none, or the file is no plugin.
PluginFile open_plugin(const std::string& name_or_path);

}  // namespace truce
