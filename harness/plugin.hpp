// A plugin that has said what it is, from inside a worker.
#pragma once

#include "harness/runner.hpp"

namespace truce {

struct Plugin {
  PluginFile file;
  Description description;
  bool loaded = false;

  /// Null if it declares none of that name.
  const Description::Option* find_option(std::string_view name) const;
};

/// Opens and describes plugins. One that is no plugin is an InputError. One that crashes or hangs
/// while loading goes by its file's name, and its trials will say more.
/// `patience_s` is how long each may take to load.
std::vector<Plugin> introduce(const std::vector<std::string>& names, const Settings& settings,
                              double patience_s = 1);

}  // namespace truce
