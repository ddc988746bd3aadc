#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "instances/suite.hpp"
#include "support/files.hpp"

namespace truce {
namespace {

std::string one_a_line(const Puzzles& puzzles) {
  std::string text;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    for (const std::uint8_t cell : puzzles[i]) text += static_cast<char>('0' + cell);
    text += '\n';
  }
  return text;
}

}  // namespace

void write_suite(const Suite& suite, const std::filesystem::path& path) {
  YAML::Emitter out;
  const auto put = [&](const char* key, const auto& value) {
    out << YAML::Key << key << YAML::Value << value;
  };
  const auto put_quoted = [&](const char* key, const std::string& text) {
    out << YAML::Key << key << YAML::Value << YAML::DoubleQuoted << text;
  };
  out << YAML::BeginMap;
  put_quoted("name", suite.name);
  put_quoted("summary", suite.summary);
  put("problem", std::string(suite.problem().name));
  put("goal", name_of(suite.instances.front().task.goal));
  put("standard_library_only", suite.standard_library_only);
  put("instances", YAML::BeginSeq);
  for (int number = 1; const Instance& instance : suite.instances) {
    const Task& task = instance.task;
    out << YAML::Flow << YAML::BeginMap;
    if (instance.id != default_id(task)) put_quoted("id", instance.id);
    put("n", task.shape.n);
    if (task.shape.kinds != task.problem->kinds(task.shape.n)) put("armies", task.shape.kinds);
    if (task.shape.torus) put("torus", true);
    if (task.max_solutions != 0) put("max_solutions", task.max_solutions);
    if (instance.record) put("record", *instance.record);
    if (instance.budget) put("budget", budget_text(*instance.budget));
    if (instance.status != RecordStatus::best_known) put("status", name_of(instance.status));
    if (instance.unrefereed) put("unrefereed", true);
    if (instance.checked) put("checked", true);
    if (!instance.source.empty()) put_quoted("source", instance.source);
    if (task.has_clues()) {
      const std::string file = fmt::format("{}-puzzles-{}.txt", path.stem().string(), number++);
      write_file(path.parent_path() / file, one_a_line(*task.puzzles));
      put("puzzles_file", file);
    }
    out << YAML::EndMap;
  }
  out << YAML::EndSeq << YAML::EndMap << YAML::Newline;
  write_file(path, out.c_str());
}

}  // namespace truce
