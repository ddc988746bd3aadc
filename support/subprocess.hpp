// Running the system's tools, such as a compiler or sbatch. No shell is involved.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace truce {

struct ToolReply {
  bool ok = false;  ///< whether it exited with 0
  std::string out;
  std::string err;
};

/// Runs `words`, found through PATH, to its end with no input. Its environment is ours, less the
/// variables that start with one of `hidden`. Throws an InputError if it cannot be started.
ToolReply run_tool(std::vector<std::string> words,
                   std::initializer_list<std::string_view> hidden = {});

}  // namespace truce
