#include "harness/trial/runner.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/wait.h>

#include <cmath>
#include <csignal>
#include <cstring>

#include "harness/trial/clue_feed.hpp"
#include "harness/trial/denials.hpp"
#include "harness/trial/job_writer.hpp"
#include "harness/trial/solver_output.hpp"
#include "support/interrupt.hpp"

namespace truce {
namespace {

using protocol::Exit;
using protocol::now;

constexpr double kLongestStart = 60;
/// How often the worker's own time is read, when it sends nothing.
constexpr double kTick = 0.02;
/// How long a worker has to return, once its trial has failed or been interrupted.
constexpr double kWindDown = 0.2;

/// Confined workers get no variables. Others get ours, with any sanitizer loaded first.
std::vector<std::string> environment_for(const Settings& settings,
                                         const std::vector<const PluginFile*>& plugins) {
  std::vector<std::string> variables;
  if (settings.confined) return variables;
  for (char** variable = environ; *variable != nullptr; ++variable)
    variables.emplace_back(*variable);
  std::string sanitizers;
  for (const PluginFile* plugin : plugins) {
    for (const std::string& name : plugin->needs) {
      if (is_sanitizer_library(name)) sanitizers += name + ' ';
    }
  }
  if (!sanitizers.empty()) variables.push_back("LD_PRELOAD=" + sanitizers);
  return variables;
}

/// When a packet was sent, on the monotonic clock. The kernel's stamp is on the wall clock, so only
/// the packet's age is taken from it. However late the harness looks, a board keeps its time.
double time_sent(const msghdr& message) {
  using std::chrono::duration;
  const cmsghdr* header = CMSG_FIRSTHDR(&message);
  if (header == nullptr) return now();
  timespec stamp{};
  std::memcpy(&stamp, CMSG_DATA(header), sizeof(stamp));
  const auto sent = std::chrono::seconds(stamp.tv_sec) + std::chrono::nanoseconds(stamp.tv_nsec);
  // Being descheduled between the two clocks would skew the age, so try until it has not happened.
  for (int tries = 1;; ++tries) {
    const double before = now();
    const duration<double> age = std::chrono::system_clock::now().time_since_epoch() - sent;
    if (now() - before < 5e-6 || tries == 5) return before - std::max(0.0, age.count());
  }
}

/// One worker, from its start to its end.
class Supervision {
 public:
  Supervision(const KeeperLink& keeper, std::string& buffer, Referee& referee,
              const PluginFile& plugin, const Assignment& assignment, int cores)
      : keeper_(keeper),
        buffer_(buffer),
        referee_(referee),
        plugin_(plugin),
        assignment_(assignment),
        cores_(cores),
        clues_(assignment.task),
        output_(plugin, assignment, referee) {}

  void start() {
    auto [ours, theirs] = socket_pair();
    channel_ = std::move(ours);
    const int on = 1;
    const int roomy = 4 << 20;
    checked(setsockopt(channel_.get(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof(on)), "setsockopt");
    for (const int end : {channel_.get(), theirs.get()}) {
      setsockopt(end, SOL_SOCKET, SO_SNDBUF, &roomy, sizeof(roomy));
    }

    const auto [output, errors] = output_.open();
    keeper_.start_worker({theirs.get(), output.get(), errors.get(),
                          write_job(plugin_, assignment_).get(), plugin_.code.get()});
  }

  Exit wait() {
    const double begun = now();
    bool killed = false;
    while (!exit_) {
      const double limit =
          time_ ? time_->started() + assignment_.wall_limit_s() : begun + kLongestStart;
      const double left = std::min(limit, cut_off_.value_or(limit)) - now();
      if (left <= 0 && !std::exchange(killed, true)) keeper_.signal_worker(SIGKILL);
      listen(killed ? kTick : std::min({left, std::max(0.0, next_check_ - now()), kTick}));
    }
    while (read_packet()) continue;
    while (read_boards() || output_.read_log(buffer_)) continue;
    if (plugin_.prints_boards()) {
      if (!told_to_stop_ && WIFEXITED(exit_->wait_status)) output_.finish_boards();
      referee_.end_program(told_to_stop_);
    }
    return *exit_;
  }

  Timing timing() { return time_ ? time_->finish() : Timing{}; }
  std::string output() { return output_.finish_log(); }

 private:
  /// Waits for anything to happen, and deals with it.
  void listen(double seconds) {
    const short wanted = query_ || (time_ && clues_.has_more()) ? POLLIN | POLLOUT : POLLIN;
    std::array<pollfd, 5> events = {{{keeper_.descriptor(), POLLIN},
                                     {channel_.get(), wanted},
                                     {output_.boards_descriptor(), POLLIN},
                                     {output_.log_descriptor(), POLLIN},
                                     {cut_off_ ? -1 : interrupt_descriptor(), POLLIN}}};
    const timespec pause = protocol::to_timespec(seconds);
    ppoll(events.data(), events.size(), &pause, nullptr);
    if (time_ && time_->tick(seconds) > assignment_.limit_s + kTick && !cut_off_) cut_off_ = now();
    if (time_ && plugin_.prints_boards() && (events[0].revents | events[2].revents) != 0) {
      time_->allow_for_delivery();
    }
    if ((events[1].revents & ~POLLOUT) != 0) read_packet();
    if (events[2].revents != 0) read_boards();
    if (events[3].revents != 0) output_.read_log(buffer_);
    if (events[0].revents != 0) take_exit();
    stop_if_settled();
    answer_query();
    if (!query_ && (events[1].revents & POLLOUT) != 0) clues_.send_to(channel_);
  }

  void take_exit() {
    if (exit_) return;
    exit_ = keeper_.read_exit();
    if (time_) time_->take_exit(*exit_);
  }

  /// The own time at which the worker sent something.
  double own_time(double sent, bool held) {
    if (!time_) return 0;
    if (const std::optional<double> own_s = time_->own_time(sent, held)) return *own_s;
    take_exit();
    return time_->own_time(sent, held).value_or(0);
  }

  void take_packet(std::string_view packet, double sent) {
    const bool asks = packet.ends_with(protocol::kTimeQuery);
    if (asks) {
      packet.remove_suffix(protocol::kTimeQuery.size());
      query_ = sent;
    }
    // Answers in bulk can fill the channel, and so hold the worker up.
    referee_.receive(packet, own_time(sent, asks || !assignment_.task.seeks_one_board()));
    if (const std::optional<pid_t> worker = referee_.worker(); worker && !time_) {
      clues_.send_to(channel_);
      time_.emplace(*worker, cores_, sent, assignment_.budget_s, assignment_.wall_limit_s());
      // A library's worker has a timer of its own, for when the harness is held up.
      if (plugin_.kind != PluginKind::library) {
        keeper_.signal_worker(SIGKILL, time_->started() + assignment_.wall_limit_s());
      }
      if (plugin_.prints_boards() && assignment_.settings.until_stopped) next_check_ = now();
    }
  }

  /// Where clues have filled the channel, the answer waits for room.
  void answer_query() {
    if (!query_ || !time_ || told_to_stop_ || exit_) return query_.reset();
    const protocol::TimeLeft left = time_->answer(*query_);
    const auto sent = send(channel_.get(), &left, sizeof(left), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN) query_.reset();
  }

  /// Asks the clock on behalf of a program that runs until it is stopped.
  bool has_spent_budget() {
    if (!time_ || now() < next_check_) return false;
    const double left = time_->time_left().seconds;
    next_check_ = left > 0 ? now() + left : INFINITY;
    return left <= 0;
  }

  /// Once nothing more that the solver does can matter, turns `keep_going` to 0 or sends SIGTERM.
  void stop_if_settled() {
    if (exit_) return;
    const bool abandoned =
        is_interrupted() || (assignment_.ends_at_pause && time_ && time_->was_paused());
    if (!cut_off_ && (referee_.has_failed() || abandoned)) cut_off_ = now() + kWindDown;
    const bool is_settled = has_spent_budget() || cut_off_ || referee_.has_enough();
    if (!is_settled || std::exchange(told_to_stop_, true)) return;
    shutdown(channel_.get(), SHUT_WR);
    if (!plugin_.prints_boards()) return;
    keeper_.signal_worker(SIGTERM);
    cut_off_ = cut_off_.value_or(now() + kWindDown);
  }

  /// Returns whether it read something, and closes the channel at its end.
  bool read_packet() {
    iovec data{buffer_.data(), buffer_.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control{};
    msghdr message{nullptr, 0, &data, 1, control.data(), control.size(), 0};
    const ssize_t size = recvmsg(channel_.get(), &message, MSG_DONTWAIT);
    // A worker that left clues unread causes this once, ahead of the packets that it sent.
    if (size < 0 && errno == ECONNRESET) return read_packet();
    if (size == 0) channel_ = {};
    if (size > 0) take_packet(std::string_view(buffer_).substr(0, size), time_sent(message));
    return size > 0;
  }

  bool read_boards() {
    return output_.read_boards(buffer_,
                               [&] { return own_time(exit_ ? exit_->time : now(), false); });
  }

  const KeeperLink& keeper_;
  std::string& buffer_;
  Referee& referee_;
  const PluginFile& plugin_;
  const Assignment& assignment_;
  int cores_;
  ClueFeed clues_;
  std::optional<Timekeeper> time_;
  std::optional<double> query_;  ///< when the worker asked for its time, until it is answered
  std::optional<Exit> exit_;
  Descriptor channel_;
  SolverOutput output_;
  double next_check_ = INFINITY;  ///< of the budget of a program that runs until it is stopped
  std::optional<double> cut_off_;
  bool told_to_stop_ = false;
};

/// A scheduler that ends a job signals all its processes, and the worker may be first.
bool was_ended_from_outside(const Trial& trial, const Exit& exit) {
  const int signal = WIFSIGNALED(exit.wait_status) ? WTERMSIG(exit.wait_status) : 0;
  return trial.status == Status::crash &&
         (signal == SIGTERM || signal == SIGINT || signal == SIGHUP || signal == SIGKILL);
}

}  // namespace

Runner::Runner(const Settings& settings, const std::vector<const PluginFile*>& plugins)
    : keeper_(settings.threads, settings.confined, environment_for(settings, plugins)),
      buffer_(protocol::kPacketBytes, 0) {
  cpu_set_t allowed;
  checked(sched_getaffinity(0, sizeof(allowed), &allowed), "sched_getaffinity");
  cores_ = std::min(settings.threads, CPU_COUNT(&allowed));
}

Outcome Runner::run(const PluginFile& plugin, const Assignment& assignment,
                    const Listener& listener) {
  if (const std::optional<Trial> refusal = refusal_of(plugin, assignment)) return {*refusal};
  Referee referee(assignment, listener);
  Supervision supervision(keeper_, buffer_, referee, plugin, assignment, cores_);
  supervision.start();
  const Exit exit = supervision.wait();
  if (is_interrupted()) throw Interrupted("interrupted");

  check_stack(exit);
  const std::optional<std::string> library = denied_library(exit.denials);
  if (library && plugin.kind == PluginKind::program && assignment.standard_library_only) {
    referee.fail(Status::rule_violation, protocol::foreign_library_message("loads", *library));
  }
  Outcome outcome = referee.conclude(exit, supervision.timing(), supervision.output());
  if (const std::string denied = describe(exit.denials); !denied.empty()) {
    outcome.trial.detail += (outcome.trial.detail.empty() ? "" : "\n") + denied;
  }
  if (was_ended_from_outside(outcome.trial, exit) && !outcome.paused && wait_for_interrupt(0.5)) {
    throw Interrupted("interrupted");
  }
  return outcome;
}

}  // namespace truce
