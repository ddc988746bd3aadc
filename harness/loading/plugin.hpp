// A plugin that has said what it is, from inside a worker.
#pragma once

#include "harness/trial/runner.hpp"

namespace truce {

struct Plugin {
  PluginFile file;
  Description description;
  bool loaded = false;

  /// Null if it declares none of that name.
  const Description::Option* find_option(std::string_view name) const;
};

inline constexpr double kUsualPatience = 1;

/// A file that is no plugin is an InputError. One that crashes, or takes more than `patience_s` to
/// load, goes by its file's name, and its trials will say more.
Plugin introduce(PluginFile file, Runner& runner, const Settings& settings,
                 double patience_s = kUsualPatience);

/// Opens and introduces plugins by name or path.
std::vector<Plugin> introduce(const std::vector<std::string>& names, const Settings& settings,
                              double patience_s = kUsualPatience);

}  // namespace truce
