// What a result of `truce prove` shows. Its first entrant finds a board at the record, and each of
// the others is one part of the checker in verifier/bounds.
#pragma once

#include "reports/results/result.hpp"

namespace truce {

inline constexpr std::string_view kCheckerName = "checker";

/// The options of one part, numbered from 0.
Options checker_options(std::int64_t target, std::size_t part, std::size_t parts);

struct Proof {
  int n = 0;
  std::int64_t target = 0;
  std::int64_t board_found = 0;  ///< the best that any entrant found, and the judge verified
  std::string why_not;           ///< why the target is not ruled out; empty if it is
  std::size_t parts = 0;
  std::int64_t near_misses = 0;
  double cpu_s = 0;  ///< of the checker
  std::string checker_sha256;

  bool checked() const { return why_not.empty(); }
  bool shows_optimum() const { return checked() && target == board_found + 1; }
};

/// Nothing for a result of any other command.
std::optional<Proof> proof_of(const Result& result);

}  // namespace truce
