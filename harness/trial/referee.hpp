// Turns what a worker sends into a verdict. It trusts none of it, and touches no process.
#pragma once

#include <functional>

#include "harness/sandbox/protocol.hpp"
#include "harness/trial/timekeeper.hpp"
#include "reports/results/plan.hpp"
#include "reports/results/trial.hpp"
#include "verifier/tally.hpp"

namespace truce {

/// A trial is killed this many seconds of wall time after 1.25 x its budget.
inline constexpr double kGrace = 3;

/// How much of a trial's output is kept. The trials of a large plan keep less each.
inline constexpr std::size_t kMostOutputBytes = 4000;

/// The terms of one trial.
struct Assignment {
  Task task;
  std::optional<std::int64_t> record;
  std::uint64_t seed = 0;
  double budget_s = kDefaultBudget;
  Options options;
  Settings settings;
  bool standard_library_only = false;
  bool drops_late_boards = false;
  bool record_is_final = false;  ///< more time could change nothing, once it is reached
  bool ends_at_pause = false;    ///< for a trial that will then be run again
  BoardView start;
  bool only_load = false;
  double limit_s = (kOnTime * budget_s) + kGrace;
  bool limits_own_time = false;  ///< rather than wall time, where a slow reader may hold it up
  std::size_t output_bytes = kMostOutputBytes;

  double wall_limit_s() const {
    return limits_own_time ? std::max(limit_s, kLongestBudget) : limit_s;
  }

  /// Takes up the trial at a board that was found `spent_s` into it.
  void continue_from(BoardView board, double spent_s) {
    start = board;
    budget_s -= spent_s;
    limit_s -= kOnTime * spent_s;
  }
};

Assignment assignment_for(const Plan& plan, const Place& place);

/// Hears of a trial as it goes. Any function may be empty.
struct Listener {
  /// A verified board that is better or different, with its case and the trial's value so far.
  std::function<void(std::size_t, BoardView, std::int64_t)> on_board;
  /// The end of a case, with its value unless it was left unanswered.
  std::function<void(std::size_t, std::optional<std::int64_t>, const Claims&)> on_case;
  /// Where the answer is one board: a better one, even if it is late, with its value and time.
  std::function<void(BoardView, Improvement)> on_best;
};

/// How a plugin presents itself.
struct Description {
  struct Option {
    std::string name;
    std::string default_value;
    std::string help;
    bool required = false;
  };

  std::string name;
  std::string summary;
  std::vector<Option> options;
};

struct Outcome {
  Trial trial;
  Board board;                            ///< the best, or the first bad one
  std::optional<std::size_t> wrong_case;  ///< see Evidence
  std::optional<Description> description;
  bool not_a_plugin = false;
  bool out_of_time = false;  ///< whether the solver had all the time that it could be given
  bool paused = false;
  bool worth_rerunning = false;  ///< it was disturbed, and any failure may be the machine's
};

class Referee {
 public:
  Referee(const Assignment& assignment, const Listener& listener);

  /// Takes the next packet of the worker's stream, sent at this own time.
  void receive(std::string_view packet, double own_s);

  /// Takes a board that a program printed.
  void receive_board(Board board, double own_s);
  /// Says that the worker was a program, and whether the harness told it to stop.
  void end_program(bool stopped) {
    ending_ = stopped ? Ending::program_stopped : Ending::program_ended;
  }

  /// The first failure stands.
  void fail(Status status, std::string_view detail);

  /// The worker's process, once it is ready for its clock to start.
  std::optional<pid_t> worker() const { return worker_; }
  bool has_failed() const { return outcome_.trial.failed(); }
  bool has_enough() const;

  /// Throws if the worker failed before its clock started, which is no fault of the plugin's.
  Outcome conclude(const protocol::Exit& exit, const Timing& timing, std::string_view output);

 private:
  enum class Ending { by_frames, program_ended, program_stopped };

  void set_time(double own_s);
  void take_frame(protocol::Frame frame, std::string_view body);
  void take_description(std::string_view strings);
  void take_board();
  void take_figure(std::string_view name, std::int64_t value);
  void take_failure(std::int32_t why, std::string_view message);
  void close_case();
  void note_value();
  void note_best(std::int64_t value);
  void judge_exit(const protocol::Exit& exit);
  void judge_answers();
  void judge_disturbance(const Timing& timing, bool killed);
  bool is_late() const;

  const Assignment& assignment_;
  const Listener& listener_;
  std::unique_ptr<Tally> tally_;
  Outcome outcome_;

  std::string unread_;
  Board board_;
  Claims claims_;
  std::optional<pid_t> worker_;
  double elapsed_ = 0;  ///< own time
  bool finished_ = false;
  Ending ending_ = Ending::by_frames;
  bool had_late_answer_ = false;
};

}  // namespace truce
