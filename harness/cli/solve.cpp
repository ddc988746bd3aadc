// `truce solve`: one trial, for its answers rather than its score.
#include <iostream>

#include "harness/cli/planning.hpp"
#include "harness/schedule/cores.hpp"
#include "instances/catalogue.hpp"
#include "support/interrupt.hpp"
#include "support/text_table.hpp"

namespace truce {
namespace {

constexpr std::string_view kNoSolution = "no solution (the solver's claim)\n";

Task task_from(const SolveFlags& flags) {
  const Problem& problem = problem_from(flags);
  Task task{&problem};
  if (flags.all) task.goal = Goal::all;
  if (flags.count) task.goal = Goal::count;
  task.max_solutions = whole_flag("--max-solutions", flags.max_solutions, 0, INT64_MAX).value_or(0);
  if (flags.max_solutions && task.goal == Goal::best) {
    throw InputError("--max-solutions goes with --all or --count");
  }
  if (flags.file.has_value() != (problem.read_puzzles != nullptr)) {
    throw InputError(fmt::format("solve {} takes {}", problem.name,
                                 flags.file ? "no file; the size goes after --n"
                                            : "a file of puzzles, or - for standard input"));
  }
  if (flags.file) {
    task.puzzles = std::make_shared<Puzzles>(problem.read_puzzles(read_text(*flags.file)));
  } else if (!flags.n) {
    throw InputError("give the size of the board with --n");
  }
  const int n = whole_flag("--n", flags.n, 1, kMaxN).value_or(task.puzzles ? task.puzzles->n : 0);
  const int kinds = whole_flag("--armies", flags.armies, 1, kMaxN).value_or(problem.kinds(n));
  task.shape = {n, kinds, flags.torus};
  if (const std::string objection = task.objection(); !objection.empty())
    throw InputError(objection);
  return task;
}

/// Prints verified answers as they come.
class Printer {
 public:
  Printer(const Task& task, const Instance* known) : task_(task), known_(known) {}

  Listener listener() {
    return {[this](std::size_t /*index*/, BoardView board, std::int64_t value) {
              take_board(board, value);
            },
            [this](std::size_t /*index*/, std::optional<std::int64_t> value) { take_case(value); }};
  }

  /// The best board so far is an answer too, when the search is interrupted.
  void finish() {
    if (!best_.empty()) take_case(value_);
    flush();
  }

  bool has_printed() const { return answered_ + unanswered_ > 0 || value_ > 0; }
  std::size_t answered() const { return answered_; }

 private:
  void take_board(BoardView board, std::int64_t value) {
    value_ = value;
    if (task_.seeks_one_board()) {
      best_.assign(board.begin(), board.end());
    } else if (task_.goal == Goal::count) {
      if (task_.puzzles) task_.problem->print(task_.shape, board, example_);
    } else {
      task_.problem->print(task_.shape, board, out_);
      if (!task_.puzzles) out_ += '\n';
      if (out_.size() > batch_) flush();
    }
  }

  void take_case(std::optional<std::int64_t> value) {
    ++(value ? answered_ : unanswered_);
    if (!value) {
      out_ += "no answer\n";
    } else if (task_.goal == Goal::count) {
      put_count(*value);
    } else if (*value == 0 && !task_.problem->has_better_and_worse_boards()) {
      out_ += kNoSolution;
    } else if (task_.seeks_one_board()) {
      put_best(*value);
    }
    if (task_.goal == Goal::all && task_.cases() > 1) out_ += '\n';
    example_.clear();
    if (out_.size() > batch_) flush();
  }

  void put_best(std::int64_t value) {
    if (task_.problem->has_better_and_worse_boards()) {
      out_ += fmt::format("n = {}, value {}", task_.shape.n, value);
      if (known_ != nullptr) {
        out_ += fmt::format(" ({} {})", known_->yardstick(), known_->record);
      }
      out_ += '\n';
    }
    task_.problem->print(task_.shape, std::exchange(best_, {}), out_);
  }

  void put_count(std::int64_t count) {
    const bool capped = count > 0 && std::cmp_equal(count, task_.max_solutions);
    out_ += fmt::format("{}{} ", count, capped ? "+" : "");
    if (task_.puzzles && count == 0) {
      out_ += kNoSolution;
    } else if (!example_.empty()) {
      out_ += example_;
    } else if (known_ != nullptr && known_->record == count) {
      out_ += "(the solver's claim, which matches the published count)\n";
    } else {
      out_ += "(the solver's claim)\n";
    }
  }

  void flush() {
    std::cout << out_ << std::flush;
    out_.clear();
  }

  const Task& task_;
  const Instance* known_;
  const std::size_t batch_ = isatty(STDOUT_FILENO) != 0 ? 0 : 1 << 16;
  std::string out_;
  std::string example_;
  Board best_;
  std::int64_t value_ = 0;
  std::size_t answered_ = 0;
  std::size_t unanswered_ = 0;
};

/// Says on standard error how far the answers can be relied on.
ExitCode conclude(const Assignment& assignment, const std::string& plugin, const Trial& trial,
                  std::size_t answered) {
  const Task& task = assignment.task;
  if (trial.failed()) {
    fmt::print(stderr, "truce: {}: {}: {}\n{}", plugin, name_of(trial.status), trial.detail,
               trial.output);
    return ExitCode::failure;
  }
  const bool cut_short = task.goal == Goal::all && trial.wall_s >= assignment.budget_s;
  std::string what = trial.value > 0 ? "verified" : "no board to verify";
  if (task.puzzles)
    what = fmt::format("answered {} of {}", answered, counted(task.cases(), "puzzle"));
  if (task.goal == Goal::all) {
    what = counted(trial.value, "solution") + ", each verified and all different; ";
    if (cut_short) {
      what += "the budget ended the list";
    } else if (task.max_solutions != 0 && std::cmp_greater_equal(trial.value, task.max_solutions)) {
      what += "--max-solutions may have ended the list";
    } else {
      what += assignment.record ? "that is the published count"
                                : "that there are no more is the solver's claim";
    }
  }
  if (task.goal == Goal::count)
    what = "counts are the solver's claim, and any board shown is verified";
  fmt::print(stderr, "{} in {}: {}\n", plugin, time_text(trial.wall_s), what);
  return cut_short || answered < task.cases() ? ExitCode::failure : ExitCode::success;
}

}  // namespace

ExitCode solve_command(const SolveFlags& flags) {
  const Task task = task_from(flags);
  const Instance* known = find_record(task);
  const bool open_ended = task.problem->has_better_and_worse_boards();
  double budget = open_ended ? kDefaultBudget : kLongestBudget;
  if (const auto& text = flags.budget)
    budget = for_flag("--budget", [&] { return parse_budget(*text); });
  Assignment assignment{.task = task,
                        .record = known ? std::optional(known->record) : std::nullopt,
                        .seed = seed_flag(flags).value_or(0),
                        .budget_s = budget,
                        .settings = settings_from(flags)};
  assignment.settings.stop_at_record = open_ended && known && known->is_optimal();

  const std::vector<Plugin> plugins =
      introduce(flags.plugin ? std::vector{*flags.plugin} : default_solvers(*task.problem),
                assignment.settings);
  const std::vector<Entrant> entrants = entrants_for(plugins, flags.options);
  const CoreShares cores = share_cores(1, assignment.settings.threads, 1);
  pin_thread(cores.jobs[0]);
  Runner runner(assignment.settings, {&plugins.at(0).file});
  if (!cores.spare.empty()) pin_thread(cores.spare);
  catch_interrupts();

  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "solving; Ctrl-C stops\n");
  Printer printer(task, known);
  for (std::size_t i = 0;; ++i) {
    const bool has_next = i + 1 < plugins.size();
    assignment.options = entrants[i].options;
    if (has_next && assignment.options.size() < flags.options.size()) continue;
    Trial trial;
    try {
      trial = runner.run(plugins[i].file, assignment, printer.listener()).trial;
    } catch (const Interrupted&) {
      printer.finish();
      throw;
    }
    if (trial.status == Status::unsupported && has_next && !printer.has_printed()) continue;
    printer.finish();
    return conclude(assignment, entrants[i].plugin, trial, printer.answered());
  }
}

}  // namespace truce
