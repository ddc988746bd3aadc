// The files beside a solver: those that --with gives it, and those that it names in vain.
#pragma once

#include <vector>

#include "harness/loading/source_build.hpp"

namespace truce {

/// The content of each file, by its path from the solver's folder, or by its name if it lies
/// elsewhere. Throws an InputError if one is unreadable, or if together they are too large.
Sources read_data_files(const std::filesystem::path& solver, const std::vector<std::string>& paths);

enum class Mentions {
  in_source,  ///< between quotes
  in_script,  ///< as a word, or in an import
  in_binary,  ///< anywhere, for a name with an extension
};

/// The files in or just under the solver's folder that `text` names, by their paths from there.
std::vector<std::string> named_files(const std::filesystem::path& solver, std::string_view text,
                                     Mentions mentions);

}  // namespace truce
