// Simulated annealing over the labels of lines, for 2 to 8 armies on a flat board or a torus.
//
// Read search.cpp for the restarts and heat_bath.cpp for the move. Threads search on their own.
#include <atomic>
#include <thread>
#include <truce/random.hpp>
#include <truce/vectors.hpp>
#include <vector>

#include "search.hpp"

namespace truce::annealing {
namespace {

bool supports(const truce_task& task) {
  return task.problem == TRUCE_PEACEABLE && task.goal == TRUCE_BEST && task.n >= 1 &&
         task.n <= kLargestBoard && task.kinds >= 2 && task.kinds <= kMostArmies;
}

void solve(const truce_task& task, Host host) {
  const Board board{.n = task.n, .armies = task.kinds, .torus = (task.flags & TRUCE_TORUS) != 0};
  const Relabel widest =
      with_widest_vectors(host, [](auto bits) -> Relabel { return relabel<bits>; });
  std::atomic<std::int64_t> sweeps = 0;
  const auto work = [&](std::uint64_t seed) {
    sweeps += search(board, start_board(task), host, widest, seed);
  };
  {
    Random seeds(task.seed);
    const std::uint64_t own_seed = seeds.next();
    std::vector<std::jthread> others;
    for (int i = 1; i < task.threads; ++i) others.emplace_back(work, seeds.next());
    work(own_seed);
  }
  host.report("sweeps", sweeps);
}

constexpr truce_option kOptions[] = {kVectorBitsOption, {}};

}  // namespace
}  // namespace truce::annealing

const truce_plugin truce_entry =
    truce::make_plugin<truce::annealing::supports, truce::annealing::solve>(
        "annealing", "anneals line labels; 2 to 8 armies, torus too, n to 256",
        truce::annealing::kOptions);
