// `truce list`.
#include <fmt/format.h>

#include <iostream>

#include "harness/cli/common/planning.hpp"
#include "instances/catalogue.hpp"
#include "reports/results/journal_format.hpp"
#include "support/json.hpp"
#include "support/text_table.hpp"

namespace truce {
namespace {

/// One bad file among the plugins does not hide the others.
Description description_of(const std::filesystem::path& path, Runner& runner,
                           const Settings& settings) {
  try {
    return introduce(open_plugin(path), runner, settings).description;
  } catch (const InputError& error) {
    return {name_by_path(path), error.what()};
  }
}

}  // namespace

ExitCode list_command(const ListFlags& flags) {
  Json json = {{"schema", kSchema}, {"plugins", Json::array()}, {"suites", Json::array()}};
  const Settings settings = settings_from(flags);
  Runner runner(settings, {});
  Table plugins{{"plugin", "what it does"}};
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> users;
  for (const std::filesystem::path& path : available_plugins()) {
    const Description description = description_of(path, runner, settings);
    const std::string name = name_by_path(path);
    plugins.rows.push_back({name, description.summary});
    Json declared = Json::array();
    for (const auto& [option, default_value, help] : description.options) {
      users[{fmt::format("{}={}", option, default_value), help}].push_back(name);
      declared.push_back({{"name", option}, {"default", default_value}, {"help", help}});
    }
    json["plugins"].push_back({{"name", name},
                               {"summary", description.summary},
                               {"path", path.string()},
                               {"options", declared}});
  }

  Table suites{{"suite", "instances", "what it asks"}};
  for (const std::string& name : builtin_suite_names()) {
    const Suite& suite = builtin_suite(name);
    suites.rows.push_back({name, std::to_string(suite.instances.size()), suite.summary});
    json["suites"].push_back({{"name", name},
                              {"summary", suite.summary},
                              {"problem", suite.problem().name},
                              {"instances", suite.ids()}});
  }

  if (flags.json) {
    std::cout << json_text(json) << '\n';
    return ExitCode::success;
  }
  std::cout << plugins.aligned() << '\n' << suites.aligned() << "\noptions, with their defaults\n";
  for (const auto& [option, names] : users) {
    std::cout << fmt::format("{} ({})\n    {}\n", option.first,
                             printable(fmt::to_string(fmt::join(names, ", "))), option.second);
  }
  return ExitCode::success;
}

}  // namespace truce
