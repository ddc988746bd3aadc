#include "harness/trial/denials.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <span>

#include "harness/sandbox/seccomp_policy.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

using Denial = protocol::Denials::Denial;

std::string words_for(const Denial& denial) {
  const std::string call = system_call_name(denial.call);
  const std::string path = denial.path.data();
  if (!path.empty()) return (call.starts_with("open") ? "opening " : call + " of ") + path;
  if (call == "clone" || call.ends_with("fork")) return "starting a process (fork)";
  if (call == "execve") return "running another program (execve)";
  if (call == "mmap") return "shared anonymous memory (mmap)";
  return "the system call " + call;
}

}  // namespace

std::string describe(const protocol::Denials& denials) {
  if (denials.count == 0) return {};
  std::vector<std::string> parts;
  for (const Denial& denial : std::span(denials.list).first(denials.count)) {
    const std::string words = words_for(denial);
    if (std::ranges::count(parts, words) == 0) parts.push_back(words);
  }
  return printable(fmt::format("confinement denied: {}", fmt::join(parts, "; ")));
}

std::optional<std::string> denied_library(const protocol::Denials& denials) {
  for (const Denial& denial : std::span(denials.list).first(denials.count)) {
    std::string name = std::filesystem::path(denial.path.data()).filename();
    // The C library looks up users and hosts through libraries of its own.
    if (name.starts_with("lib") && !name.starts_with("libnss_") &&
        (name.ends_with(".so") || name.find(".so.") != std::string::npos)) {
      return name;
    }
  }
  return std::nullopt;
}

}  // namespace truce
