// Sends a task's puzzles to the worker as it needs them, so that it starts at once and its memory
// does not grow with their number.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"
#include "verifier/problem.hpp"

namespace truce {

class ClueFeed {
 public:
  explicit ClueFeed(const Task& task);

  bool has_more() const { return !packet_.empty(); }

  /// Sends the next packet if the channel has room for it, and returns whether it did.
  bool send_to(const Descriptor& channel);

 private:
  void pack();

  const Task& task_;
  std::vector<std::uint32_t> squares_;  ///< in reading order: the row, and the column above it
  std::size_t packed_ = 0;              ///< cases
  std::string packet_;
};

}  // namespace truce
