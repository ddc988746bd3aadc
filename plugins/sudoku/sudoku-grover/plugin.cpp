// Sudoku by a simulated Grover search for a colouring of the puzzle's graph.
//
// The best number of iterations depends on the number of solutions, which a device would not know.
// So this follows Boyer, Brassard, Hoyer and Tapp: iterate a random number of times below a limit,
// measure, check the result classically, and raise the limit after each miss. With N assignments
// and M solutions that takes O(sqrt(N / M)) iterations, and simulating one costs O(N).
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <truce/random.hpp>
#include <truce/solver.hpp>

#include "../common/answers.hpp"
#include "../common/graph.hpp"
#include "simulator.hpp"

namespace truce::sudoku {
namespace {

constexpr int kMaxAmplitudes = 1 << 20;
constexpr double kLimitGrowth = 1.2;

/// Once the limit is sqrt(N), a round finds a solution with probability at least 1/4 if there is
/// one. So this many misses overlook one less than once in a million.
constexpr int kMissesToGiveUp = 49;

/// The reported figures, over all the puzzles of the trial.
class Figures {
 public:
  void add_puzzle(Host host, const Graph& graph) {
    const int qubits_per_vertex = std::bit_width<unsigned>(graph.colours() - 1);
    most_qubits_ = std::max(most_qubits_, qubits_per_vertex * size_of(graph.vertices()));
    host.report("qubits", most_qubits_);
  }

  void add_round(Host host, int iterations) {
    host.report("iterations", iterations_ += iterations);
    host.report("measurements", ++measurements_);
  }

  void add_success(Host host, double probability) {
    probability_sum_ += probability;
    host.report("success_ppm", std::llround(1e6 * probability_sum_ / ++successes_));
  }

 private:
  int most_qubits_ = 0;
  std::int64_t iterations_ = 0;
  std::int64_t measurements_ = 0;
  std::int64_t successes_ = 0;
  double probability_sum_ = 0;
};

std::string too_large(double amplitudes) {
  std::array<char, 128> text{};
  std::snprintf(text.data(), text.size(),
                "the clues allow %.7g assignments, and the simulator holds at most %d amplitudes",
                amplitudes, kMaxAmplitudes);
  return text.data();
}

/// Prepares the state and iterates. Returns false if the time ran out.
bool amplify(Simulator& simulator, int iterations, Host host) {
  simulator.prepare();
  for (; host.keep_going(); --iterations) {
    if (iterations == 0) return true;
    simulator.iterate();
  }
  return false;
}

enum class Ending { kSolved, kNoSolution, kCutShort };

Ending search(Graph& graph, const Assignments& assignments, Random random, Host host) {
  static Figures figures;
  figures.add_puzzle(host, graph);
  if (assignments.count() == 0) return Ending::kNoSolution;

  Simulator simulator(assignments);
  const double highest_limit = std::sqrt(assignments.count());
  double limit = 1;
  for (int misses = 0; misses < kMissesToGiveUp;) {
    const int iterations = random.below(static_cast<int>(std::ceil(limit)));
    if (!amplify(simulator, iterations, host)) return Ending::kCutShort;
    figures.add_round(host, iterations);

    const std::size_t measured = simulator.measure(random);
    if (assignments.is_proper(measured)) {
      figures.add_success(host, simulator.success_probability());
      host.submit(graph.board(assignments.colouring(measured)));
      return Ending::kSolved;
    }
    if (limit == highest_limit) ++misses;
    limit = std::min(limit * kLimitGrowth, highest_limit);
  }
  return Ending::kNoSolution;
}

/// Sampling can find a solution, but can neither list nor count them all.
bool supports(const truce_task& task) { return is_sudoku(task) && task.goal == TRUCE_BEST; }

void solve(const truce_task& task, Host host) {
  Graph graph(task);
  const Assignments assignments(graph);
  if (assignments.count() > kMaxAmplitudes) {
    host.refuse(too_large(assignments.count()));
    return;
  }
  const Ending ending = search(graph, assignments, Random(task.seed), host);
  if (ending != Ending::kSolved) host.report("exhausted", ending == Ending::kNoSolution ? 1 : 0);
}

}  // namespace
}  // namespace truce::sudoku

const truce_plugin truce_entry = truce::make_plugin<truce::sudoku::supports, truce::sudoku::solve>(
    "sudoku-grover", "small Sudoku by a state-vector simulation of Grover's search");
