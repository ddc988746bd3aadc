// Turns what a worker sends into a verdict. It trusts none of it, and touches no process.
#pragma once

#include <functional>

#include "harness/sandbox/protocol.hpp"
#include "reports/results/plan.hpp"
#include "reports/results/trial.hpp"
#include "verifier/tally.hpp"

namespace truce {

/// A trial is killed this many seconds of wall time after 1.25 x its budget.
inline constexpr double kGrace = 3;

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
  bool only_load = false;
  double limit_s = (kOnTime * budget_s) + kGrace;
};

Assignment assignment_for(const Plan& plan, const Place& place);

/// Hears of a trial as it goes. Either function may be empty.
struct Listener {
  /// A verified board that is better or different, with its case and the trial's value so far.
  std::function<void(std::size_t, BoardView, std::int64_t)> on_board;
  /// The end of a case, with its value unless it was left unanswered.
  std::function<void(std::size_t, std::optional<std::int64_t>, const Claims&)> on_case;
};

/// How a plugin presents itself.
struct Description {
  struct Option {
    std::string name;
    std::string default_value;
    std::string help;
  };

  std::string name;
  std::string summary;
  std::vector<Option> options;
};

struct Outcome {
  Trial trial;
  Board board;  ///< the best, or the first bad one
  std::optional<Description> description;
  bool not_a_plugin = false;
};

class Referee {
 public:
  Referee(const Assignment& assignment, const Listener& listener);

  /// Takes the next packet of the worker's stream, sent at `time` on the monotonic clock.
  void receive(std::string_view packet, double time);

  /// When the plugin's clock started, if it has.
  std::optional<double> started() const { return started_; }
  bool has_failed() const { return outcome_.trial.failed(); }
  bool has_enough() const;

  /// Throws if the worker failed before its clock started, which is no fault of the plugin's.
  Outcome conclude(const protocol::Exit& exit, std::string_view output);

 private:
  void take_frame(protocol::Frame frame, std::string_view body);
  void take_description(std::string_view strings);
  void take_board();
  void take_figure(std::string_view name, std::int64_t value);
  void take_failure(std::int32_t why, std::string_view message);
  void close_case();
  void note_value();
  void judge_exit(const protocol::Exit& exit);
  void judge_answers();
  void fail(Status status, std::string_view detail);
  bool is_late() const;

  const Assignment& assignment_;
  const Listener& listener_;
  std::unique_ptr<Tally> tally_;
  Outcome outcome_;

  std::string unread_;
  Board board_;
  Claims claims_;
  std::optional<double> started_;
  double elapsed_ = 0;
  bool finished_ = false;
  bool had_late_answer_ = false;
};

}  // namespace truce
