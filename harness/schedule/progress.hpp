// Progress on standard error: a live line on a terminal, plain lines in a pipe.
#pragma once

#include <map>
#include <mutex>

#include "reports/results/plan.hpp"
#include "reports/results/trial.hpp"

namespace truce {

/// Any thread may report. One thread draws, so that no trial's core waits for a terminal.
class Progress {
 public:
  Progress(const Plan& plan, const std::vector<std::size_t>& pending);

  /// A trial is under way, with this value so far.
  void note(std::size_t index, std::int64_t value);
  void finish(const Trial& trial);

  void draw(bool last = false);

 private:
  double weight(std::size_t index) const;
  std::string title(std::size_t index) const;
  std::string status_line() const;

  const Plan& plan_;
  const std::size_t total_;
  const bool live_;
  const double begun_;
  double last_plain_line_;

  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t failed_ = 0;
  double weight_done_ = 0;
  double weight_left_ = 0;
  double last_finish_ = 0;
  std::map<std::size_t, std::int64_t> running_;
  std::string lines_;
};

}  // namespace truce
