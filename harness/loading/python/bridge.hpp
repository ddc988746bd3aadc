// The adapter that makes a Python file a plugin. It is a library of its own, so that other workers
// never load an interpreter and the rest builds without one.
#pragma once

#include <truce/plugin.h>

#include <string>
#include <string_view>
#include <vector>

namespace truce {

inline constexpr const char* kPythonBridgeFile = "python-bridge.so";

/// The library exports one of these as `truce_python`.
struct PythonBridge {
  /// Starts the interpreter, and returns the folders of its standard library.
  std::vector<std::string> (*start)();
  /// Imports the first of the bundle's files: paths and sources in turn, each ending in a NUL.
  /// Null after telling the host why.
  const truce_plugin* (*load)(std::string_view bundle, const truce_host* host);
};

}  // namespace truce
