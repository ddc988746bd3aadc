// A host in the caller's own process, for unit tests and for timing a bare solver.
#pragma once

#include <truce/plugin.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>

namespace truce {

/// Runs a plugin with no clock, confinement or verifier.
class LocalHost : private truce_host {
 public:
  /// Receives each board, and returns whether the plugin should keep going.
  using OnBoard = std::function<bool(std::span<const truce_piece>)>;

  LocalHost(const truce_plugin& plugin, OnBoard on_board)
      : truce_host{sizeof(truce_host), is_going, take_board, take_figure, give_option, give_up},
        plugin_(plugin),
        on_board_(std::move(on_board)) {
    for (const auto* it = plugin.options; it != nullptr && it->name != nullptr; ++it) {
      options[it->name] = it->default_value;
    }
  }

  void solve(const truce_task& task) {
    going_ = true;
    if (plugin_.solve(&task, this) != 0) throw std::runtime_error("solve failed");
  }

  std::map<std::string, std::string, std::less<>> options;
  std::map<std::string, std::int64_t, std::less<>> reported;

 private:
  static LocalHost& self(const truce_host* host) {
    return *static_cast<LocalHost*>(const_cast<truce_host*>(host));
  }
  static std::int32_t is_going(const truce_host* host) { return self(host).going_ ? 1 : 0; }
  static void take_board(const truce_host* host, const truce_piece* pieces, std::uint32_t count) {
    const std::scoped_lock lock(self(host).mutex_);
    if (!self(host).on_board_({pieces, count})) self(host).going_ = false;
  }
  static void take_figure(const truce_host* host, const char* name, std::int64_t value) {
    const std::scoped_lock lock(self(host).mutex_);
    self(host).reported[name] = value;
  }
  static const char* give_option(const truce_host* host, const char* name) {
    const auto found = self(host).options.find(name);
    return found == self(host).options.end() ? nullptr : found->second.c_str();
  }
  static void give_up(const truce_host* /*host*/, std::int32_t /*why*/, const char* message) {
    throw std::runtime_error(message);
  }

  const truce_plugin& plugin_;
  OnBoard on_board_;
  std::mutex mutex_;
  std::atomic<bool> going_ = true;
};

}  // namespace truce
