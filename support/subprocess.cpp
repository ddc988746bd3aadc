#include "support/subprocess.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>

#include "support/memory_file.hpp"

namespace truce {
namespace {

std::vector<char*> environment_without(std::initializer_list<std::string_view> hidden) {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    const auto hides = [&](std::string_view start) { return text.starts_with(start); };
    if (std::ranges::none_of(hidden, hides)) kept.push_back(*variable);
  }
  kept.push_back(nullptr);
  return kept;
}

std::string written_to(const Descriptor& file) {
  return read_bytes(fmt::format("/proc/self/fd/{}", file.get()));
}

}  // namespace

ToolReply run_tool(std::vector<std::string> words, std::initializer_list<std::string_view> hidden) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const std::vector<char*> environment = environment_without(hidden);
  const Descriptor out = memory_file({});
  const Descriptor err = memory_file({});

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.get(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words.at(0).c_str(), &actions, nullptr, arguments.data(),
                                 environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw InputError(
        fmt::format("cannot run {}: {}", words[0], std::generic_category().message(error)));
  }
  int status = 0;
  checked(TEMP_FAILURE_RETRY(waitpid(child, &status, 0)), "waitpid");
  return {status == 0, written_to(out), written_to(err)};
}

}  // namespace truce
