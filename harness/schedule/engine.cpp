#include "harness/schedule/engine.hpp"

#include <fmt/compile.h>
#include <sched.h>

#include <atomic>
#include <future>
#include <random>

#include "harness/schedule/progress.hpp"
#include "harness/trial/runner.hpp"
#include "support/interrupt.hpp"

namespace truce {
namespace {

constexpr std::chrono::milliseconds kRedrawEvery{100};

class Engine {
 public:
  Engine(Journal& journal, const std::vector<std::size_t>& pending,
         const std::vector<const PluginFile*>& files)
      : progress(journal.so_far().plan, pending),
        journal_(journal),
        pending_(pending),
        files_(files) {}

  /// One job's thread. With no core to spare, it does its work on that of its own trials, and in
  /// the batch class it never preempts them on waking.
  void work(const Cores& own, const Cores& spare) {
    try {
      pin_thread(own);
      Runner runner(journal_.so_far().plan.settings, files_);
      if (const sched_param normal_priority{}; spare.empty()) {
        sched_setscheduler(0, SCHED_BATCH, &normal_priority);
      } else {
        pin_thread(spare);
      }
      for (std::size_t i = 0; (i = next_++) < pending_.size() && !is_interrupted();) {
        run_trial(runner, pending_[i]);
      }
    } catch (const Interrupted&) {
      return;
    } catch (...) {
      interrupt();
      throw;
    }
  }

  Progress progress;

 private:
  void run_trial(Runner& runner, std::size_t index) {
    const Plan& plan = journal_.so_far().plan;
    const Place place = plan.place_of(index);
    const Assignment assignment = assignment_for(plan, place);
    const Task& task = assignment.task;

    Evidence evidence;
    std::string line;
    const Listener listener{[&](std::size_t number, BoardView board, std::int64_t value) {
      progress.note(index, value);
      if (task.seeks_one_board() || task.kind() == TaskKind::count) return;
      task.problem->notation.write(task.shape, board, line);
      evidence.answers += fmt::format(FMT_COMPILE("{} {}\n"), number, line);
    }};
    progress.note(index, 0);
    Outcome outcome = runner.run(*files_[place.entrant], assignment, listener);

    outcome.trial.index = index;
    evidence.board = std::move(outcome.board);
    if (outcome.trial.failed()) evidence.answers.clear();
    journal_.append(outcome.trial, evidence);
    progress.finish(outcome.trial);
  }

  Journal& journal_;
  const std::vector<std::size_t>& pending_;
  const std::vector<const PluginFile*>& files_;
  std::atomic<std::size_t> next_ = 0;
};

}  // namespace

std::vector<std::size_t> pending_trials(const Result& result) {
  const Plan& plan = result.plan;
  // A coin decides which rival goes first, and so on which core: the gate's tests rely on it.
  std::mt19937 coin(plan.first_seed);
  std::vector<std::size_t> pending;
  for (Place at; at.seed < plan.seeds; ++at.seed) {
    for (at.instance = 0; at.instance < plan.suite.instances.size(); ++at.instance) {
      for (at.budget = 0; at.budget < plan.budgets.size(); ++at.budget) {
        const std::size_t rivals = pending.size();
        for (at.entrant = 0; at.entrant < plan.entrants.size(); ++at.entrant) {
          const std::size_t index = plan.index_of(at);
          if (plan.shard.holds(index) && result.is_pending(index)) pending.push_back(index);
        }
        std::shuffle(pending.begin() + rivals, pending.end(), coin);
      }
    }
  }
  return pending;
}

void run_trials(Journal& journal, const std::vector<std::size_t>& pending,
                const std::vector<const PluginFile*>& files, const CoreShares& cores) {
  Engine engine(journal, pending, files);
  std::vector<std::future<void>> jobs;
  jobs.reserve(cores.jobs.size());
  for (const Cores& own : cores.jobs) {
    jobs.push_back(std::async(std::launch::async, [&] { engine.work(own, cores.spare); }));
  }
  for (const std::future<void>& job : jobs) {
    while (job.wait_for(kRedrawEvery) == std::future_status::timeout) engine.progress.draw();
  }
  engine.progress.draw(true);
  for (std::future<void>& job : jobs) job.get();
  if (is_interrupted()) throw Interrupted("interrupted");
}

}  // namespace truce
