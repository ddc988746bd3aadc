// What the harness itself costs: the whole command, over trials of a plugin that returns at once.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace {

constexpr int kTrials = 1500;

void trial_cost(benchmark::State& state, const char* flags) {
  const std::filesystem::path out =
      std::filesystem::temp_directory_path() / fmt::format("truce-benchmark-{}", getpid());
  const std::string command =
      fmt::format("'{}' run '{}' --seeds {} --jobs 1 {} --out '{}' >/dev/null 2>&1", TRUCE_PROGRAM,
                  INSTANT_PLUGIN, kTrials / 15, flags, out.string());
  while (state.KeepRunningBatch(kTrials)) {
    if (std::system(command.c_str()) != 0) state.SkipWithError("truce failed");
  }
  remove_all(out);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1000;
}
BENCHMARK_CAPTURE(trial_cost, confined, "")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(trial_cost, unconfined, "--unconfined")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
