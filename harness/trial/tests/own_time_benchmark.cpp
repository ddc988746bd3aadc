// Whether other programs and pauses change what truce says of a solver of fixed work.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <thread>

#include "harness/schedule/cores.hpp"
#include "reports/results/result.hpp"
#include "support/subprocess.hpp"

namespace truce {
namespace {

/// Two spinning threads on each core, for as long as it lives.
std::vector<std::jthread> make_busy() {
  std::vector<std::jthread> spinners(2 * std::thread::hardware_concurrency());
  for (int number = 0; std::jthread & spinner : spinners) {
    spinner = std::jthread([core = number++ / 2](const std::stop_token& stop) {
      pin_thread({core});
      while (!stop.stop_requested()) continue;
    });
  }
  return spinners;
}

struct Figures {
  double hit_share = 0;
  double disturbed_share = 0;
  double own_s = 0;  ///< the mean time to record
  double wall_s = 0;
};

/// Runs the solver in the background of a shell, which then does `meanwhile`.
Figures measure(const std::string& command, const std::string& meanwhile = "") {
  const auto out = std::filesystem::temp_directory_path() / fmt::format("truce-{}", getpid());
  write_file(out / "two.yaml", "instances: [{n: 9, record: 2}]");
  const std::string script = fmt::format(
      R"("$1" {} "$2" --suite "$3/two.yaml" --out "$3/out" & {} wait)", command, meanwhile);
  run_tool({"bash", "-c", script, "-", TRUCE_PROGRAM, FIXED_WORK_PLUGIN, out});
  Figures figures;
  for (const auto& entry : std::filesystem::directory_iterator(out / "out")) {
    if (!entry.is_directory()) continue;
    const Result result = Result::load(entry.path());
    const auto trials = static_cast<double>(result.plan.size());
    for (std::size_t i = 0; i < result.plan.size(); ++i) {
      const Trial& trial = *result.find(i);
      figures.hit_share += (trial.value == 2) / trials;
      figures.disturbed_share += trial.disturbed / trials;
      figures.own_s += trial.time_to_record_s.value_or(0) / trials;
      figures.wall_s += trial.wall_s / trials;
    }
  }
  remove_all(out);
  return figures;
}

void busy_against_idle(benchmark::State& state) {
  const std::string work = fmt::format("--seeds 40 --option steps={}", state.range(0));
  while (state.KeepRunning()) {
    const Figures idle = measure("run " + work);
    const std::string sweep = fmt::format("sweep {} --budgets {:f}", work, 1.5 * idle.own_s);
    state.counters["idle_ms"] = idle.own_s * 1e3;
    state.counters["idle_hits"] = measure(sweep).hit_share;
    const std::vector<std::jthread> spinners = make_busy();
    const Figures busy = measure("run " + work);
    const Figures swept = measure(sweep);
    state.counters["busy_own_ratio"] = busy.own_s / idle.own_s;
    state.counters["busy_wall_ratio"] = busy.wall_s / idle.wall_s;
    state.counters["busy_hits"] = swept.hit_share;
    state.counters["busy_disturbed"] = swept.disturbed_share;
  }
}
BENCHMARK(busy_against_idle)->Arg(25)->Arg(100)->Arg(1000)->Arg(5000)->Iterations(1);

/// For longer than the limit of a trial.
void paused(benchmark::State& state, const char* processes) {
  const std::string pause = fmt::format(
      "tree() {{ echo $1; for child in $(cat /proc/$1/task/*/children); do tree $child; done; }};"
      "sleep 0.3; all={}; kill -STOP $all; sleep 5; kill -CONT $all;",
      processes);
  const std::string run = "run --seeds 2 --budget 1.2 --option steps=50000";
  while (state.KeepRunning()) {
    const Figures unpaused = measure(run);
    const Figures figures = measure(run, pause);
    state.counters["unpaused_hits"] = unpaused.hit_share;
    state.counters["hits"] = figures.hit_share;
    state.counters["own_ratio"] = figures.own_s / unpaused.own_s;
  }
}
BENCHMARK_CAPTURE(paused, harness, "$!")->Iterations(1);
BENCHMARK_CAPTURE(paused, whole_tree, "$(tree $!)")->Iterations(1);

}  // namespace
}  // namespace truce
