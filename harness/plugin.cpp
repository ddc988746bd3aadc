#include "harness/plugin.hpp"

#include <fmt/core.h>

#include "reports/table.hpp"

namespace truce {

const Description::Option* Plugin::find_option(std::string_view name) const {
  const auto found = std::ranges::find(description.options, name, &Description::Option::name);
  return found == description.options.end() ? nullptr : &*found;
}

std::vector<Plugin> introduce(const std::vector<std::string>& names, const Settings& settings,
                              double patience_s) {
  std::vector<Plugin> plugins;
  std::vector<const PluginFile*> files;
  plugins.reserve(names.size());
  for (const std::string& name : names) {
    files.push_back(&plugins.emplace_back(open_plugin(name)).file);
  }

  Runner runner(settings, files);
  const Assignment loading{
      .task = {.shape = {1, 2}}, .settings = settings, .only_load = true, .limit_s = patience_s};
  for (auto& [file, description, loaded] : plugins) {
    const Outcome outcome = runner.run(file, loading);
    // A library that cannot be found may also be forbidden, which is for a suite to say.
    const auto foreign = file.foreign_library(false);
    if (outcome.not_a_plugin &&
        !(foreign && outcome.trial.detail.find(*foreign) != std::string::npos)) {
      throw InputError(
          fmt::format("{}: not a plugin: {}", file.path.string(), outcome.trial.detail));
    }
    loaded = outcome.description.has_value();
    description = outcome.description.value_or(Description{});
    if (file.python || description.name.empty())
      description.name = printable(name_by_path(file.path));
  }
  return plugins;
}

}  // namespace truce
