#include "harness/schedule/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>

#include "harness/sandbox/protocol.hpp"
#include "reports/views/summaries.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

using protocol::now;

/// Up to so many trials, each gets a line as it ends.
constexpr std::size_t kMostListed = 120;
constexpr double kPlainLineEvery = 5;
constexpr std::string_view kClearLine = "\r\x1b[K";

bool is_live_terminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

int terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(const Plan& plan, const std::vector<std::size_t>& pending)
    : plan_(plan),
      total_(pending.size()),
      live_(is_live_terminal()),
      begun_(now()),
      last_plain_line_(begun_ - kPlainLineEvery + 1) {
  for (const std::size_t index : pending) weight_left_ += weight(index);
}

double Progress::weight(std::size_t index) const {
  constexpr double kCostOfATrial = 0.001;
  return plan_.budget(plan_.place_of(index)) + kCostOfATrial;
}

std::string Progress::title(std::size_t index) const {
  const Place place = plan_.place_of(index);
  std::string text = instance_title(plan_.instance(place));
  if (plan_.entrants.size() > 1) text = plan_.entrants[place.entrant].label + ", " + text;
  if (plan_.budgets.size() > 1) text += ", " + budget_text(plan_.budget(place));
  if (plan_.seeds > 1) text += fmt::format(", seed {}", plan_.seed(place));
  return printable(text);
}

void Progress::note(std::size_t index, std::int64_t value) {
  if (!live_) return;
  const std::scoped_lock lock(mutex_);
  running_[index] = value;
}

void Progress::finish(const Trial& trial) {
  const std::scoped_lock lock(mutex_);
  running_.erase(trial.index);
  ++done_;
  failed_ += trial.failed();
  weight_done_ += weight(trial.index);
  weight_left_ -= weight(trial.index);
  last_finish_ = now();
  if (live_ || total_ > kMostListed) return;
  lines_ += fmt::format("[{}/{}] {}: {}, {} of {}\n", done_, total_, title(trial.index),
                        name_of(trial.status), trial.value,
                        plan_.instance(plan_.place_of(trial.index)).record.value_or(0));
}

std::string Progress::status_line() const {
  std::string line = fmt::format("{}/{} trials", done_, total_);
  if (failed_ > 0) line += fmt::format(", {} failed", failed_);
  if (done_ == total_) return fmt::format("{} in {}", line, time_text(now() - begun_));
  if (done_ > 0) {
    const double end = last_finish_ + (weight_left_ / weight_done_ * (last_finish_ - begun_));
    const double left = std::max(1.0, std::ceil(end - now()));
    line += fmt::format(", about {} left", left < 10 ? fmt::format("{} s", left) : time_text(left));
  }
  for (const auto& [index, value] : running_) {
    line += fmt::format(" | {}: {}/{}", title(index), value,
                        plan_.instance(plan_.place_of(index)).record.value_or(0));
  }
  return line;
}

void Progress::draw(bool last) {
  std::string text;
  {
    const std::scoped_lock lock(mutex_);
    text.swap(lines_);
    if (live_) {
      text = fmt::format("{}{:.{}}", kClearLine, last ? "" : status_line(), terminal_width() - 1);
    } else if (now() - last_plain_line_ >= kPlainLineEvery || (last && total_ > kMostListed)) {
      if (done_ < total_ || total_ > kMostListed) text += status_line() + '\n';
      last_plain_line_ = now();
    }
  }
  std::fputs(text.c_str(), stderr);
}

}  // namespace truce
