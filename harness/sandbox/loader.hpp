// Loading has two halves. Preparing runs no code of the user's, before confinement and the clock.
// Loading proper comes after both.
#pragma once

#include <functional>

#include "harness/sandbox/worker_host.hpp"

namespace truce {

struct Loader {
  /// The files and folders that loading and running will need to read.
  std::vector<std::string> readable;
  /// Null after telling the host why.
  std::function<const truce_plugin*(WorkerHost&)> load;
};

/// For the shared library that is open as the descriptor `code`.
Loader prepare_library(int code, const protocol::Job& job,
                       const std::vector<std::string_view>& needs);

/// For a bundle of Python sources. Starts the interpreter.
Loader prepare_python(std::string_view bundle);

}  // namespace truce
