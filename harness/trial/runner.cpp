#include "harness/trial/runner.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "harness/sandbox/seccomp_policy.hpp"
#include "harness/trial/clue_feed.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/memory_file.hpp"

namespace truce {
namespace {

using protocol::Exit;
using protocol::now;

constexpr std::size_t kOutputKept = 2000;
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

Descriptor write_job(const PluginFile& plugin, const Assignment& assignment) {
  const Task& task = assignment.task;
  const Settings& settings = assignment.settings;
  const std::string_view filter = settings.confined ? worker_filter() : std::string_view();
  std::string options;
  for (const auto& [name, value] : assignment.options) {
    options += fmt::format("{1}{0}{2}{0}", '\0', name, value);
  }
  std::string libraries;
  for (const std::string& name : plugin.needs) libraries += name + '\0';
  const std::string_view start(reinterpret_cast<const char*>(assignment.start.data()),
                               assignment.start.size_bytes());

  const protocol::Job job = {
      .task = {.size = sizeof(truce_task),
               .problem = static_cast<std::int32_t>(task.problem->id),
               .goal = static_cast<std::int32_t>(task.goal),
               .n = task.shape.n,
               .kinds = task.shape.kinds,
               .flags = task.shape.torus ? TRUCE_TORUS : 0U,
               .threads = settings.threads,
               .max_solutions = task.max_solutions,
               .seed = assignment.seed,
               .budget_seconds = assignment.budget_s},
      .cases = assignment.only_load ? 0 : task.cases(),
      .limit_s = assignment.wall_limit_s(),
      .memory_bytes = settings.memory_mib * kMiB,
      .has_clues = task.has_clues(),
      .confined = settings.confined,
      .python = plugin.python,
      .standard_library_only = assignment.standard_library_only,
      .filter_bytes = filter.size(),
      .options_bytes = options.size(),
      .libraries_bytes = libraries.size(),
      .start_bytes = start.size(),
  };
  return memory_file(
      {{reinterpret_cast<const char*>(&job), sizeof(job)}, filter, options, libraries, start});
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
              const Assignment& assignment, int cores)
      : keeper_(keeper),
        buffer_(buffer),
        referee_(referee),
        assignment_(assignment),
        cores_(cores),
        clues_(assignment.task) {}

  void start(const Descriptor& job, const Descriptor& code) {
    auto [ours, theirs] = socket_pair();
    channel_ = std::move(ours);
    const int on = 1;
    const int roomy = 4 << 20;
    checked(setsockopt(channel_.get(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof(on)), "setsockopt");
    for (const int end : {channel_.get(), theirs.get()}) {
      setsockopt(end, SOL_SOCKET, SO_SNDBUF, &roomy, sizeof(roomy));
    }

    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
    printed_ = Descriptor(ends[0]);
    const Descriptor printing(ends[1]);
    checked(fcntl(printed_.get(), F_SETFL, O_NONBLOCK), "fcntl");
    keeper_.start_worker({theirs.get(), printing.get(), job.get(), code.get()});
  }

  Exit wait() {
    const double begun = now();
    bool killed = false;
    while (!exit_) {
      const double limit =
          time_ ? time_->started() + assignment_.wall_limit_s() : begun + kLongestStart;
      const double left = std::min(limit, cut_off_.value_or(limit)) - now();
      if (left <= 0 && !std::exchange(killed, true)) keeper_.kill_worker();
      listen(killed ? kTick : std::min(left, kTick));
    }
    while (read_packet()) continue;
    while (read_output()) continue;
    return *exit_;
  }

  Timing timing() { return time_ ? time_->finish() : Timing{}; }
  const std::string& output() const { return output_; }

 private:
  /// Waits for anything to happen, and deals with it.
  void listen(double seconds) {
    const short wanted = query_ || (time_ && clues_.has_more()) ? POLLIN | POLLOUT : POLLIN;
    std::array<pollfd, 4> events = {{{keeper_.descriptor(), POLLIN},
                                     {channel_.get(), wanted},
                                     {printed_.get(), POLLIN},
                                     {cut_off_ ? -1 : interrupt_descriptor(), POLLIN}}};
    const timespec pause = protocol::to_timespec(seconds);
    ppoll(events.data(), events.size(), &pause, nullptr);
    if (time_ && time_->tick(seconds) > assignment_.limit_s + kTick && !cut_off_) cut_off_ = now();
    if ((events[1].revents & ~POLLOUT) != 0) read_packet();
    if (events[2].revents != 0) read_output();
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
    }
  }

  /// Where clues have filled the channel, the answer waits for room.
  void answer_query() {
    if (!query_ || !time_ || told_to_stop_ || exit_) return query_.reset();
    const protocol::TimeLeft left = time_->answer(*query_);
    const auto sent = send(channel_.get(), &left, sizeof(left), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN) query_.reset();
  }

  /// Turns `keep_going` to 0 once nothing more that the plugin does can matter.
  void stop_if_settled() {
    const bool abandoned =
        is_interrupted() || (assignment_.ends_at_pause && time_ && time_->was_paused());
    if (!cut_off_ && (referee_.has_failed() || abandoned)) cut_off_ = now() + kWindDown;
    if ((cut_off_ || referee_.has_enough()) && !std::exchange(told_to_stop_, true)) {
      shutdown(channel_.get(), SHUT_WR);
    }
  }

  /// Each returns whether it read something, and closes its descriptor at the end.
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

  bool read_output() {
    const ssize_t size = read(printed_.get(), buffer_.data(), buffer_.size());
    if (size == 0) printed_ = {};
    if (size <= 0) return false;
    output_.append(buffer_, 0, size);
    output_.erase(0, output_.size() - std::min(output_.size(), kOutputKept));
    return true;
  }

  const KeeperLink& keeper_;
  std::string& buffer_;
  Referee& referee_;
  const Assignment& assignment_;
  int cores_;
  ClueFeed clues_;
  std::optional<Timekeeper> time_;
  std::optional<double> query_;  ///< when the worker asked for its time, until it is answered
  std::optional<Exit> exit_;
  Descriptor channel_;
  Descriptor printed_;
  std::string output_;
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
  const auto foreign = plugin.foreign_library(!assignment.settings.confined);
  if (foreign && assignment.standard_library_only) {
    return {{.status = Status::rule_violation,
             .detail = fmt::format("needs {}, but this suite allows only the C and C++ runtimes{}",
                                   printable(*foreign),
                                   is_sanitizer_library(*foreign) ? "; try --unconfined" : "")}};
  }
  Referee referee(assignment, listener);
  Supervision supervision(keeper_, buffer_, referee, assignment, cores_);
  supervision.start(write_job(plugin, assignment), plugin.code);
  const Exit exit = supervision.wait();
  if (is_interrupted()) throw Interrupted("interrupted");

  Outcome outcome = referee.conclude(exit, supervision.timing(), supervision.output());
  if (was_ended_from_outside(outcome.trial, exit) && !outcome.paused && wait_for_interrupt(0.5)) {
    throw Interrupted("interrupted");
  }
  return outcome;
}

}  // namespace truce
