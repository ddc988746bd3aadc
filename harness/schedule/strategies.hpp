// What gates and sweeps run next, given what they have found so far.
#pragma once

#include <chrono>
#include <functional>
#include <set>

#include "reports/analysis/baseline.hpp"

namespace truce {

inline constexpr double kDefaultMaxTime = 60;

/// Hands out a plan's pending trials, each at most once.
class Rounds {
 public:
  using Wanted = std::function<bool(const Place&)>;

  explicit Rounds(double max_time_s) : max_time_s_(max_time_s) {}

  std::vector<std::size_t> all(const Result& result, const Wanted& wanted);

  /// As many whole seeds of them as should end within the time allowed, which runs from the first
  /// such round. Rounds start with one seed and grow, so that their length can be foreseen.
  std::vector<std::size_t> in_time(const Result& result, const Wanted& wanted);

 private:
  std::vector<std::size_t> pending(const Result& result, const Wanted& wanted) const;

  double max_time_s_;
  std::chrono::steady_clock::time_point start_;
  std::size_t timed_ = 0;
  std::set<std::size_t> handed_out_;
};

// Each of these is a `Strategy` for `execute_plan`.

/// Gathers seeds until the gate can decide.
struct GateStrategy {
  Rounds rounds;
  const Baseline* saved = nullptr;

  std::vector<std::size_t> operator()(const Result& result);
};

/// Gathers the seeds of a new baseline, and stops at a failure.
struct BaselineStrategy {
  Rounds rounds;

  std::vector<std::size_t> operator()(const Result& result);
};

/// Runs the grid of budgets, racing any options, and then the seeds that advised budgets need.
struct SweepStrategy {
  Rounds rounds;

  std::vector<std::size_t> operator()(const Result& result);
};

}  // namespace truce
