// The time to all 15 records of the official suite, as a mean over seeds 0 to 99.
#include <benchmark/benchmark.h>

#include <string>

#include "plugins/peaceable/annealing/tests/scalar_annealer.hpp"
#include "plugins/sdk/tests/local_host.hpp"

namespace truce::annealing {
namespace {

/// Calls `reach(n, seed, record)` for each official n, with a new seed in each iteration.
void time_official_records(benchmark::State& state, auto reach) {
  std::uint64_t seed = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    for (int n = 16; n <= 30; ++n) reach(n, seed, 7 * n * n / 48);  // the record, for these n
    ++seed;
  }
}

void annealing_to_records(benchmark::State& state) {
  time_official_records(state, [&](int n, std::uint64_t seed, int record) {
    LocalHost host(truce_entry, [record](auto board) { return std::ssize(board) < 2 * record; });
    host.options["vector_bits"] = std::to_string(state.range());
    host.solve({.n = n, .kinds = 2, .threads = 1, .seed = seed});
  });
}

void scalar_baseline_to_records(benchmark::State& state) {
  time_official_records(
      state, [](int n, std::uint64_t seed, int record) { ScalarAnnealer(n, seed).reach(record); });
}

void over_100_seeds(benchmark::internal::Benchmark* timed) {
  timed->Iterations(100)->Unit(benchmark::kMillisecond);
}

BENCHMARK(annealing_to_records)->ArgName("vector_bits")->Arg(128)->Arg(256)->Apply(over_100_seeds);
BENCHMARK(scalar_baseline_to_records)->Apply(over_100_seeds);

}  // namespace
}  // namespace truce::annealing
