// N-Queens: one board from a formula, or all of them by backtracking.
//
//   cross.hpp      splits the search, and uses the eight symmetries
//   search.cpp     fills the rest of the board, in vector lanes
//   job.hpp        shares the work and the count among threads
//   staircase.hpp  answers at once when any one board will do
#include <cstdint>
#include <future>
#include <truce/solver.hpp>
#include <truce/vectors.hpp>
#include <vector>

#include "job.hpp"
#include "staircase.hpp"

namespace truce::nqueens {
namespace {

bool supports(const truce_task& task) {
  return task.problem == TRUCE_NQUEENS && task.flags == 0 &&
         (task.goal == TRUCE_BEST || task.n <= Job::kMaxSize);
}

void backtrack(const truce_task& task, Host host) {
  Job job(task, host);
  with_widest_vectors(host, [&](auto bits) {
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < task.threads; ++i) {
      helpers.push_back(std::async(std::launch::async, [&] { search<bits>(job); }));
    }
    search<bits>(job);
    for (auto& helper : helpers) helper.get();
  });

  const auto count = job.count();
  if (count && task.goal == TRUCE_COUNT) host.report("count", static_cast<std::int64_t>(*count));
  host.report("exhausted", count ? 1 : 0);
  host.report("placements", job.placements);
}

void solve(const truce_task& task, Host host) {
  if (task.goal == TRUCE_BEST && task.n >= 4) {
    host.submit(staircase(task.n));
    host.report("exhausted", 1);
  } else {
    backtrack(task, host);
  }
}

constexpr truce_option kOptions[] = {kVectorBitsOption, {}};

}  // namespace
}  // namespace truce::nqueens

const truce_plugin truce_entry =
    truce::make_plugin<truce::nqueens::supports, truce::nqueens::solve>(
        "nqueens-backtrack", "N-Queens by backtracking, with symmetry, vectors and threads",
        truce::nqueens::kOptions);
