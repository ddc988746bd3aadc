#include "harness/loading/plugin_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/loading/elf_file.hpp"
#include "harness/loading/python/bridge.hpp"
#include "harness/loading/python_bundle.hpp"
#include "harness/sandbox/protocol.hpp"
#include "support/digest.hpp"
#include "support/memory_file.hpp"
#include "support/parse.hpp"
#include "support/text.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPythonSolver = "queens.py";

bool has_plugin_extension(const fs::path& path) {
  return path.extension() == ".so" || path.extension() == ".py";
}

fs::path find_plugin(const std::string& name) {
  std::error_code absent;
  const fs::path inside = fs::path(name) / kPythonSolver;
  fs::path direct = exists(inside, absent) ? inside : fs::path(name);
  if (name.find('/') != std::string::npos || has_plugin_extension(name)) return direct;
  std::vector<std::string> known;
  for (const fs::path& path : available_plugins()) {
    if (known.emplace_back(name_by_path(path)) == name) return path;
  }
  if (is_regular_file(direct, absent)) return direct;
  throw InputError(unknown_name("plugin", name, known));
}

}  // namespace

bool is_sanitizer_library(std::string_view name) {
  return name.find("san.so") != std::string_view::npos || name.starts_with("libclang_rt.");
}

std::optional<std::string> PluginFile::foreign_library(bool allow_sanitizers) const {
  for (const std::string& name : needs) {
    if (allow_sanitizers && is_sanitizer_library(name)) continue;
    if (!protocol::is_runtime_library(name)) return name;
  }
  return std::nullopt;
}

fs::path library_folder() {
  static const fs::path folder =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path() / TRUCE_LIB_DIR;
  return folder;
}

std::vector<std::string> search_path(const char* variable) {
  const char* list = std::getenv(variable);
  return split_list(list == nullptr ? "" : list, ':');
}

std::vector<fs::path> available_plugins() {
  std::vector<std::string> folders = search_path("TRUCE_PLUGIN_PATH");
  folders.push_back(library_folder() / "plugins");

  std::vector<fs::path> plugins;
  std::set<fs::path> names;
  for (const std::string& folder : folders) {
    std::error_code absent;
    for (fs::path path : std::set<fs::path>(fs::directory_iterator(folder, absent), {})) {
      if (exists(path / kPythonSolver, absent)) path /= kPythonSolver;
      if (has_plugin_extension(path) && names.insert(name_by_path(path)).second)
        plugins.push_back(path);
    }
  }
  return plugins;
}

std::string name_by_path(const fs::path& path) {
  const bool generic = path.filename() == kPythonSolver && path.parent_path().has_filename();
  return generic ? path.parent_path().filename() : path.stem();
}

PluginFile open_plugin(const std::string& name_or_path) {
  const fs::path path = find_plugin(name_or_path);
  PluginFile plugin{absolute(path).lexically_normal()};
  plugin.python = path.extension() == ".py";
  if (plugin.python && !exists(library_folder() / kPythonBridgeFile)) {
    throw InputError(fmt::format(
        "{}: this truce was built without Python; install python3-dev and rebuild", path.string()));
  }
  std::string code = plugin.python ? bundle_python(path) : read_bytes(path);
  plugin.sha256 = sha256(code);
  plugin.code = sealed_file(code);
  try {
    if (!plugin.python) plugin.needs = needed_libraries(code);
  } catch (const InputError& defect) {
    throw InputError(fmt::format("{}: not a plugin: {}", path.string(), defect.what()));
  }
  return plugin;
}

}  // namespace truce
