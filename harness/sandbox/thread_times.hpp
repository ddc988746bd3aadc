// What the kernel's scheduler has counted for a thread.
#pragma once

#include <fcntl.h>

#include <array>
#include <cstdlib>
#include <optional>

#include "support/files.hpp"

namespace truce {

/// A wait is counted when it ends, and a running thread's time at each tick.
struct ThreadTimes {
  double run_s = 0;
  double wait_s = 0;  ///< ready to run, but without a core
};

/// `thread` is its folder under /proc. The keeper calls this too: see protocol::kUnwatched.
inline Descriptor open_thread_times(const std::string& thread) {
  return Descriptor(open((thread + "/schedstat").c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
}

/// Nothing once the thread has been reaped.
inline std::optional<ThreadTimes> read_thread_times(const Descriptor& file) {
  std::array<char, 80> text{};
  if (pread(file.get(), text.data(), text.size() - 1, 0) <= 0) return std::nullopt;
  char* next = text.data();
  const auto seconds = [&] { return static_cast<double>(std::strtoull(next, &next, 10)) / 1e9; };
  return ThreadTimes{seconds(), seconds()};
}

}  // namespace truce
