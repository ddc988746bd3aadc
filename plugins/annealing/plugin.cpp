// Simulated annealing over the labels of lines, restarted from random labels.
#include <truce/vectors.hpp>

#include "heat_bath.hpp"

namespace truce::annealing {
namespace {

bool supports(const truce_task& task) {
  return task.problem == TRUCE_PEACEABLE && task.goal == TRUCE_BEST && task.n >= 1 &&
         task.n <= 256 && task.kinds >= 2 && task.kinds <= kMostArmies;
}

void solve(const truce_task& task, Host host) {
  const auto sweep_once = with_widest_vectors(host, [](auto bits) { return &sweep<bits>; });
  const Board board{task.n, task.kinds, (task.flags & TRUCE_TORUS) != 0};
  const float side = static_cast<float>(board.n) / board.armies;
  Random random(task.seed);
  float best = -1;
  for (std::int64_t restart = 1;; ++restart) {
    Replicas replicas(board, random);
    const std::int64_t sweeps = 30 * (restart & -restart);
    for (std::int64_t done = 0; done < sweeps; ++done) {
      const float temperature = side * (0.12F - 0.1F * done / sweeps);
      sweep_once(replicas, {temperature, 3 / (side * side)}, random);
      Lanes<float> values = replicas.sizes[0];
      for (int army = 1; army < board.armies; ++army) {
        for (int lane = 0; lane < kLanes; ++lane) {
          values[lane] = std::min(values[lane], replicas.sizes[army][lane]);
        }
      }
      const auto* leader = std::ranges::max_element(values);
      if (*leader > best) {
        best = *leader;
        host.submit(replicas.labelling(leader - values.data()).board(board.armies));
      }
      if (!host.keep_going()) return;
    }
  }
}

constexpr truce_option kOptions[] = {kVectorBitsOption, {}};

}  // namespace
}  // namespace truce::annealing

const truce_plugin truce_entry =
    truce::make_plugin<truce::annealing::supports, truce::annealing::solve>(
        "annealing", "anneals the labels of lines from random starts", truce::annealing::kOptions);
