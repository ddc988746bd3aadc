#include "harness/loading/plugin.hpp"

#include <fmt/core.h>

#include "support/text_table.hpp"

namespace truce {

const Description::Option* Plugin::find_option(std::string_view name) const {
  const auto found = std::ranges::find(description.options, name, &Description::Option::name);
  return found == description.options.end() ? nullptr : &*found;
}

Plugin introduce(PluginFile file, Runner& runner, const Settings& settings, double patience_s) {
  const Outcome outcome = runner.run(
      file,
      {.task = {.shape = {1, 2}}, .settings = settings, .only_load = true, .limit_s = patience_s});
  // A library that cannot be found may also be forbidden, which is for a suite to say.
  const std::string& defect = outcome.trial.detail;
  const auto foreign = file.foreign_library(false);
  const bool lacks_library =
      foreign && defect.find(*foreign + ": cannot open") != std::string::npos;
  if (outcome.not_a_plugin && !lacks_library) {
    throw InputError(fmt::format("{}: not a plugin: {}", file.path.string(), defect));
  }
  Description description = outcome.description.value_or(Description{});
  if (file.python || description.name.empty())
    description.name = printable(name_by_path(file.path));
  return {std::move(file), std::move(description), outcome.description.has_value()};
}

std::vector<Plugin> introduce(const std::vector<std::string>& names, const Settings& settings,
                              double patience_s) {
  std::vector<Plugin> plugins(names.size());
  std::vector<const PluginFile*> files(names.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    files[i] = &(plugins[i].file = open_plugin(names[i]));
  Runner runner(settings, files);
  for (Plugin& plugin : plugins)
    plugin = introduce(std::move(plugin.file), runner, settings, patience_s);
  return plugins;
}

}  // namespace truce
