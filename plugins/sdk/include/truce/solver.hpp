// Optional C++20 comforts over <truce/plugin.h>.
#pragma once

#include <truce/plugin.h>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace truce {

/// The host's functions as methods. Cheap to copy, and safe to share between threads.
class Host {
 public:
  explicit Host(const truce_host* host) : host_(host) {}

  [[nodiscard]] bool keep_going() const { return host_->keep_going(host_) != 0; }

  void submit(std::span<const truce_piece> board) const {
    host_->submit(host_, board.data(), static_cast<std::uint32_t>(board.size()));
  }

  void report(const char* name, std::int64_t value) const { host_->report(host_, name, value); }

  /// Fails the trial as `unsupported`, where `supports` could not say why. Return soon after.
  void refuse(const std::string& why) const { host_->fail(host_, TRUCE_UNSUPPORTED, why.c_str()); }

  /// The text of a declared option.
  [[nodiscard]] std::string_view option(const char* name) const {
    const char* text = host_->option(host_, name);
    if (text == nullptr) throw std::logic_error(std::string("undeclared option ") + name);
    return text;
  }

  /// A declared option as a number from `least` to `most`. Anything else fails the trial.
  template <typename Number>
  [[nodiscard]] Number option(const char* name, Number least, Number most) const {
    const std::string_view text = option(name);
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc{} && end == text.end() && value >= least && value <= most) return value;
    throw std::invalid_argument(std::string("option ") + name + " must be a number from " +
                                std::to_string(least) + " to " + std::to_string(most) + ", not '" +
                                std::string(text) + "'");
  }

 private:
  const truce_host* host_;
};

/// Whether the task is the classic one: the best board for two armies, with no wrapping.
inline bool is_two_flat_armies(const truce_task& task) {
  return task.problem == TRUCE_PEACEABLE && task.goal == TRUCE_BEST && task.kinds == 2 &&
         (task.flags & TRUCE_TORUS) == 0;
}

/// The verified board of `--start`. Empty if there is none, or if the host is too old to give one.
inline std::span<const truce_piece> start_board(const truce_task& task) {
  if (task.size < offsetof(truce_task, start_count) + sizeof task.start_count) return {};
  return {task.start, task.start_count};
}

/// Makes a `truce_entry` from two C++ functions. The harness reports what `Solve` throws.
template <bool (*Supports)(const truce_task&), void (*Solve)(const truce_task&, Host)>
constexpr truce_plugin make_plugin(const char* name, const char* summary,
                                   const truce_option* options = nullptr) {
  return {
      .abi_version = TRUCE_ABI_VERSION,
      .size = sizeof(truce_plugin),
      .name = name,
      .summary = summary,
      .options = options,
      .supports = [](const truce_task* task) -> std::int32_t { return Supports(*task) ? 1 : 0; },
      .solve = [](const truce_task* task, const truce_host* host) -> std::int32_t {
        Solve(*task, Host(host));
        return 0;
      },
  };
}

}  // namespace truce
