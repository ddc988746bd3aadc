// Sends a task's puzzles to the worker as it needs them, so that it starts at once and its memory
// does not grow with their number.
#pragma once

#include <string_view>

#include "support/files.hpp"
#include "verifier/problem.hpp"

namespace truce {

class ClueFeed {
 public:
  explicit ClueFeed(const Task& task);

  bool has_more() const { return !unsent_.empty(); }

  /// Sends the next packet if the channel has room for it, and returns whether it did.
  bool send_to(const Descriptor& channel);

 private:
  std::string_view unsent_;
  std::size_t packet_bytes_;  ///< a whole number of puzzles
};

}  // namespace truce
