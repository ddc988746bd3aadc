// A whole sweep, boards included, by whichever constructor this is linked with.
#include <benchmark/benchmark.h>
#include <truce/plugin.h>

#include "plugins/sdk/tests/local_host.hpp"

namespace {

void sweep(benchmark::State& state) {
  int boards = 0;
  truce::LocalHost host(truce_entry, [&](auto /*board*/) {
    ++boards;
    return true;
  });
  const truce_task task{.size = sizeof(truce_task),
                        .problem = TRUCE_PEACEABLE,
                        .goal = TRUCE_BEST,
                        .n = static_cast<int>(state.range(0)),
                        .kinds = 2};
  for ([[maybe_unused]] auto iteration : state) host.solve(task);
  state.counters["boards"] = benchmark::Counter(boards, benchmark::Counter::kAvgIterations);
}

BENCHMARK(sweep)->Arg(30)->Arg(1000)->Arg(4096)->Unit(benchmark::kMillisecond);

}  // namespace
