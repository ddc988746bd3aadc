// How long it takes to rule out one more queen a side than the record.
#include <benchmark/benchmark.h>

#include "plugins/sdk/tests/local_host.hpp"

namespace {

void refute(benchmark::State& state) {
  const auto n = static_cast<std::int32_t>(state.range(0));
  truce::LocalHost host(truce_entry, [](auto) { return false; });
  host.options["target"] = std::to_string(7 * n * n / 48 + 1);
  for ([[maybe_unused]] const auto iteration : state) {
    host.solve({sizeof(truce_task), TRUCE_PEACEABLE, TRUCE_BEST, n, 2});
  }
  if (!host.reported.contains("upper_bound")) state.SkipWithError("the target was not ruled out");
}

BENCHMARK(refute)->DenseRange(13, 18)->Unit(benchmark::kMillisecond);

}  // namespace
