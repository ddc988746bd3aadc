// Builds a solver from its source with the system's compiler.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace truce {

/// The text of each file, by its path from the folder of the first.
using Sources = std::map<std::string, std::string>;

struct BuiltSource {
  std::string code;  ///< a shared library, or a program if no source names `truce_entry`
  /// Of the sources and the compiler's command, and not of the code: another folder, an empty
  /// cache or another node of a cluster leaves it the same.
  std::string sha256;
  Sources sources;  ///< the file and all that it includes, but for truce's and the system's headers
};

/// Whether the name ends as that of a C, C++ or Rust source does.
bool is_source_file(const std::filesystem::path& path);

/// The compiler's messages go to standard error as they are. If it fails, that is an InputError.
BuiltSource build_source(const std::filesystem::path& path);

}  // namespace truce
