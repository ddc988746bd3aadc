// `truce new`: writes a starter solver.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <iostream>

#include "harness/cli/commands.hpp"
#include "harness/cli/common/planning.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<std::string_view, std::string_view> kStarterFiles[] = {
#include "starters.inc"
};

struct Language {
  std::string_view name;
  std::string_view extension;
  std::string_view compiler;  ///< empty if there is nothing to build
};

constexpr std::array<Language, 3> kLanguages = {
    {{"c", ".c", "cc"}, {"cpp", ".cpp", "c++ -std=c++20"}, {"python", ".py", ""}}};

std::string starter_file(std::string_view stem, const std::string& name) {
  const auto* file =
      std::ranges::find(kStarterFiles, stem, [](const auto& it) { return it.first; });
  return boost::replace_all_copy(std::string(file->second), "my-solver", name);
}

}  // namespace

ExitCode new_command(Arguments& arguments) {
  std::string path;
  std::string language_name = "cpp";
  arguments.add(
      {.names = "NAME", .help = "The solver's name, and its new folder", .required = true}, path);
  arguments.add({"--lang", "LANGUAGE", "c, cpp (default) or python"}, language_name);
  arguments.parse();

  const auto* const language = std::ranges::find(kLanguages, language_name, &Language::name);
  if (language == kLanguages.end()) {
    throw InputError(unknown_name("language", language_name, {"c", "cpp", "python"}));
  }
  const fs::path folder = (fs::path(path) / "").parent_path();
  const std::string name = folder.filename();
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
  if (name.empty() || name[0] == '-' || !std::ranges::all_of(name, plain)) {
    throw InputError("a solver's name is letters, digits, '-' and '_', not '" + name + "'");
  }
  if (exists(folder)) throw InputError(folder.string() + " already exists");

  const bool compiled = !language->compiler.empty();
  const std::string source = fmt::format("{}{}", compiled ? name : "queens", language->extension);
  write_file(folder / source, starter_file(fmt::format("starter_{}", language->name), name));
  write_file(folder / "NOTES.md", starter_file("notes", name));
  if (compiled) {
    write_file(folder / "CMakeLists.txt",
               boost::replace_all_copy(starter_file("build", name), "SOURCE", source));
  }

  const std::string plugin = shell_quoted((folder / (compiled ? name + ".so" : source)).native());
  std::cout << fmt::format("Wrote {}, a small working solver. Next:\n\n",
                           (folder / source).string());
  if (compiled) {
    const fs::path headers = library_folder().parent_path().parent_path() / "include";
    std::cout << fmt::format("  {} -O2 -shared -fPIC -I {} {} -o {}\n", language->compiler,
                             shell_quoted(headers.native()),
                             shell_quoted((folder / source).native()), plugin);
  }
  std::cout << fmt::format("  {0} check {1}\n  {0} run {1} --budget 0.5\n",
                           shell_quoted(program_name()), plugin);
  return ExitCode::success;
}

}  // namespace truce
