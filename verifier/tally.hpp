// Adds up the answers to a task. A trial and a later check of its saved answers both use it.
#pragma once

#include <tsl/robin_set.h>

#include "verifier/problem.hpp"

namespace truce {

/// What a solver says of one case, with no way to check it.
struct Claims {
  std::optional<std::int64_t> count;
  bool exhausted = false;
};

class Tally {
 public:
  /// `known` is the best known value or, where boards are right or wrong, how many there are.
  Tally(const Task& task, std::optional<std::int64_t> known);
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;

  /// Checks a board for the current case. Returns its value if it is valid.
  std::optional<std::int64_t> check(BoardView board);

  /// Checks a board and counts it. Returns whether it is news: valid, and better or different.
  bool add(BoardView board);

  /// Ends the current case. Returns its value, or nothing if it was left unanswered.
  std::optional<std::int64_t> close_case(const Claims& claims);

  /// Compares the total with the known one, once no more will come.
  void close(bool out_of_time);

  std::size_t current_case() const { return case_; }
  bool has_open_case() const { return case_ < cases_; }
  std::int64_t value() const { return closed_value_ + case_value_; }
  bool answered() const { return answered_; }
  /// The first thing that was wrong.
  const Verdict& verdict() const { return verdict_; }

 private:
  /// Solutions are hashed and compared by their number in the list.
  struct Hash {
    const Tally* tally;
    std::size_t operator()(std::uint32_t number) const {
      return std::hash<std::string_view>{}(tally->listed(number));
    }
  };
  struct Equal {
    const Tally* tally;
    bool operator()(std::uint32_t a, std::uint32_t b) const {
      return tally->listed(a) == tally->listed(b);
    }
  };

  std::string_view listed(std::uint32_t number) const {
    return std::string_view(listed_).substr(number * line_.size(), line_.size());
  }
  bool list(BoardView board);
  void reject(Verdict verdict);

  const Task& task_;
  std::size_t cases_;
  std::optional<std::int64_t> known_;
  Verdict verdict_;
  bool answered_ = false;
  std::int64_t closed_value_ = 0;
  std::size_t exhausted_cases_ = 0;
  std::int64_t unsolvable_cases_ = 0;

  std::size_t case_ = 0;
  std::int64_t case_value_ = 0;
  bool case_has_board_ = false;
  std::string line_;    ///< the latest solution, in the problem's notation
  std::string listed_;  ///< all those of this case, end to end
  tsl::robin_set<std::uint32_t, Hash, Equal, std::allocator<std::uint32_t>, true> numbers_;
};

}  // namespace truce
