// What the harness itself costs: the whole command, over trials of a solver that returns at once.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace {

namespace fs = std::filesystem;

/// `solver` is a file in solvers/. A source is built by the first run, which is not timed.
void trial_cost(benchmark::State& state, const char* solver, int trials, const char* flags) {
  const fs::path out = fs::temp_directory_path() / fmt::format("truce-benchmark-{}", getpid());
  const auto run = [&](int seeds) {
    const std::string command =
        fmt::format("'{}' run '{}/{}' --seeds {} --jobs 1 {} --out '{}' >/dev/null 2>&1",
                    TRUCE_PROGRAM, INSTANT_SOLVERS, solver, seeds, flags, out.string());
    if (std::system(command.c_str()) != 0) state.SkipWithError("truce failed");
  };
  run(1);
  while (state.KeepRunningBatch(trials)) run(trials / 15);
  remove_all(out);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1000;
}

void in_milliseconds(benchmark::internal::Benchmark* it) {
  it->UseRealTime()->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(trial_cost, library, "library.c", 4500, "")->Apply(in_milliseconds);
BENCHMARK_CAPTURE(trial_cost, unconfined, "library.c", 4500, "--unconfined")
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(trial_cost, program, "program.c", 3000, "")->Apply(in_milliseconds);
BENCHMARK_CAPTURE(trial_cost, script, "script", 1500, "")->Apply(in_milliseconds);
BENCHMARK_CAPTURE(trial_cost, python, "queens.py", 150, "")->Apply(in_milliseconds);

}  // namespace
