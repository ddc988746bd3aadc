#include "harness/loading/plugin.hpp"

#include <fmt/format.h>

#include "support/format.hpp"

namespace truce {

const Description::Option* Plugin::find_option(std::string_view name) const {
  const auto found = std::ranges::find(description.options, name, &Description::Option::name);
  return found == description.options.end() ? nullptr : &*found;
}

Plugin load_plugin(PluginFile file, Runner& runner, const Settings& settings, double load_limit_s) {
  const Outcome outcome = runner.run(file, {.task = {.shape = {1, 2}},
                                            .settings = settings,
                                            .only_load = true,
                                            .limit_s = load_limit_s});
  if (outcome.not_a_plugin) {
    throw InputError(fmt::format("{}: not a plugin: {}", file.path.string(), outcome.trial.detail));
  }
  Description description = outcome.description.value_or(Description{});
  if (file.python || description.name.empty())
    description.name = printable(name_by_path(file.path));
  return {std::move(file), std::move(description), outcome.description.has_value()};
}

std::vector<Plugin> load_plugins(const std::vector<std::string>& names, const Settings& settings,
                                 double load_limit_s) {
  std::vector<Plugin> plugins(names.size());
  std::vector<const PluginFile*> files(names.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    files[i] = &(plugins[i].file = open_plugin(names[i]));
  Runner runner(settings, files);
  for (Plugin& plugin : plugins)
    plugin = load_plugin(std::move(plugin.file), runner, settings, load_limit_s);
  return plugins;
}

}  // namespace truce
