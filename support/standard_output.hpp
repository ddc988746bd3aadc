// Standard output for a long stream of answers, where the reader may be slow, stalled or gone.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace truce {

class StandardOutput {
 public:
  StandardOutput();

  /// Waits for the reader, and throws at the first error. After an interrupt the reader has one
  /// second more. The process then ends at once, since standard error may be stalled too.
  void write(std::string_view bytes);

 private:
  void wait_for_room();

  std::size_t most_at_once_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
};

}  // namespace truce
