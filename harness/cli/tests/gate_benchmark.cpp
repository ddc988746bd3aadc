// Real gates, with default settings: how each kind of candidate fares, and how long that takes.
// Each gate has seeds of its own. A busy machine has two spinning threads for each core.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <map>
#include <thread>

#include "support/files.hpp"

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSolver = R"(
#include <truce/plugin.h>
static int32_t solve(const truce_task *task, const truce_host *host) {
  uint64_t mix = (task->seed + SALT) * 0x9E3779B97F4A7C15u;
  mix = (mix ^ (mix >> 31)) * 0xBF58476D1CE4E5B9u;
  const double luck = (double)((mix ^ (mix >> 29)) >> 11) / 0x1p53;
  volatile uint64_t state = mix;
  for (long step = (WORK) * 1e6; step > 0; --step) state = state * state + 1;
  truce_piece board[14];
  const int queens = QUEENS;
  for (int i = 0; i < queens; ++i) {
    board[2 * i] = (truce_piece){0, i, 0};
    board[2 * i + 1] = (truce_piece){task->n - 1, task->n - 2 - i, 1};
  }
  host->submit(host, board, 2 * queens);
  return 0;
}
const truce_plugin truce_entry = {TRUCE_ABI_VERSION, sizeof(truce_plugin), "probe", "", 0, 0, solve};
)";

/// Expressions in `luck`, which is from 0 to 1. One unit of work takes about a millisecond.
struct Solver {
  const char* queens = "7";
  const char* work = "0";
};

struct Row {
  const char* name;
  Solver candidate;
  Solver baseline;
  int gates = 5;
  const char* flags = "";

  bool is_timed() const { return std::string_view(baseline.work) != "0"; }
};

constexpr Solver kWorker{.work = "1"};
constexpr Solver kLucky{"luck < 0.3 ? 6 : 7"};

constexpr std::array kRows = {
    Row{"collapse_9_in_20", {"luck < 0.45 ? 0 : 7"}},
    Row{"collapse_1_in_10", {"luck < 0.1 ? 0 : 7"}},
    Row{"one_less_1_in_4", {"luck < 0.25 ? 6 : 7"}},
    Row{"half_14_in_20", {"luck < 0.7 ? 3 : 7"}, {}, 5, "--tolerance 0.000001"},
    Row{"slower_on_half", {.work = "luck < 0.5 ? 30 : 1"}, kWorker, 3},
    Row{"slower_on_10_seeds", {.work = "30"}, kWorker, 3, "--seeds 10"},
    Row{"work_10_percent", {.work = "1.1"}, kWorker, 20},
    Row{"work_5_percent", {.work = "1.05"}, kWorker, 5, "--time-tolerance 0.02"},
    Row{"same", kWorker, kWorker},
    Row{"better", {}, kLucky},
    Row{"equal_luck", kLucky, kLucky}};

struct Setting {
  bool busy = false;
  bool saved = false;
  bool whole_suite = false;
};

/// A folder with a suite whose records are 7, in which the commands run.
class Workspace {
 public:
  Workspace() {
    std::string suite = "instances:\n";
    for (int n = 16; n <= 30; ++n) suite += fmt::format("- {{n: {}, record: 7}}\n", n);
    truce::write_file(folder_ / "suite.yaml", suite);
  }
  ~Workspace() { remove_all(folder_); }

  void write_solver(const char* name, const Solver& solver, int salt) const {
    truce::write_file(folder_ / name,
                      fmt::format("#define SALT {}\n#define QUEENS {}\n#define WORK {}\n{}", salt,
                                  solver.queens, solver.work, kSolver));
  }

  /// Returns the exit code.
  int truce(const std::string& arguments) const {
    const fs::path program = fs::read_symlink("/proc/self/exe").parent_path() / "../bin/truce";
    const std::string command = fmt::format("cd '{}' && '{}' {} --suite suite.yaml >log 2>&1",
                                            folder_.string(), program.string(), arguments);
    const int status = std::system(command.c_str());
    return WEXITSTATUS(status);
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / fmt::format("truce-benchmark-{}", getpid());
};

std::vector<std::jthread> spinners(std::size_t count) {
  std::vector<std::jthread> threads(count);
  for (std::jthread& thread : threads) {
    thread = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) benchmark::ClobberMemory();
    });
  }
  return threads;
}

[[maybe_unused]] void run_gates(benchmark::State& state, const Row& row, Setting setting) {
  static int first_seed = 0;
  const Workspace workspace;
  workspace.write_solver("new.c", row.candidate, 1'000'000'000);
  workspace.write_solver("base.c", row.baseline, 0);
  workspace.truce("run new.c base.c --n 16");  // compiles them

  const auto load = spinners(setting.busy ? 2 * std::thread::hardware_concurrency() : 0);
  const std::map<int, std::string> verdicts = {{0, "passed"}, {1, "failed"}, {4, "undecided"}};
  for (const auto& [code, verdict] : verdicts) state.counters[verdict] = 0;
  while (state.KeepRunning()) {
    const std::string plan =
        fmt::format("--seed {} {}", first_seed += 10'000, setting.whole_suite ? "" : "--n 16");
    if (setting.saved) {
      state.PauseTiming();
      workspace.truce("gate base.c --baseline base.yaml --update " + plan);
      state.ResumeTiming();
    }
    const int code = workspace.truce(fmt::format(
        "gate new.c --baseline {} {} {}", setting.saved ? "base.yaml" : "base.c", plan, row.flags));
    if (!verdicts.contains(code)) return state.SkipWithError("truce failed");
    state.counters[verdicts.at(code)] += 1;
  }
}

void add_benchmark(const Row& row, Setting setting, [[maybe_unused]] int gates) {
  [[maybe_unused]] const std::string name =
      fmt::format("{}/{}/{}/{}", setting.busy ? "busy" : "idle", setting.saved ? "file" : "plugin",
                  setting.whole_suite ? "suite" : "one_n", row.name);
#ifndef __clang_analyzer__  // which takes the registry's ownership for a leak
  benchmark::RegisterBenchmark(name.c_str(), run_gates, row, setting)
      ->Iterations(gates)
      ->UseRealTime()
      ->Unit(benchmark::kSecond);
#endif
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const bool busy : {false, true}) {
    for (const Row& row : kRows) {
      add_benchmark(row, {busy}, row.gates);
      if (!row.is_timed()) add_benchmark(row, {busy, true}, 2);
    }
    for (const std::size_t row : {1, 6, 8}) add_benchmark(kRows[row], {busy, false, true}, 1);
  }
  return true;
}();

}  // namespace
