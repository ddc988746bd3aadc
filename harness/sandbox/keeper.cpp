// The program truce-worker begins as a keeper: it forks a worker for each order, watches what the
// kernel cannot cap, and leaves nothing behind, even if the harness is killed.
#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <optional>

#include "harness/sandbox/call_monitor.hpp"
#include "harness/sandbox/confinement.hpp"
#include "harness/sandbox/scheduling.hpp"
#include "harness/sandbox/scratch.hpp"
#include "harness/sandbox/worker.hpp"
#include "support/files.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;
using protocol::Exit;
using protocol::Order;

constexpr double kWatchEvery = 0.05;
constexpr std::array kEndingSignals = {SIGINT, SIGTERM, SIGHUP};

struct Worker {
  pid_t pid = 0;  ///< 0 in the worker itself
  Descriptor handle;
};

/// As `fork`, but with CLONE_PIDFD, by which the seccomp filter tells it from a solver's.
Worker fork_worker() {
  // Where the C library keeps this thread's id, for the kernel to set in the child.
  pid_t* own_id = nullptr;
  prctl(PR_GET_TID_ADDRESS, &own_id);
  constexpr long kFlags = CLONE_PIDFD | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
  int handle = -1;
  // Processors differ on which of the last two arguments it is, and ignore the other.
  const long pid = syscall(SYS_clone, kFlags, nullptr, &handle, own_id, own_id);
  return {checked<pid_t>(pid, "cannot start a worker"), Descriptor(handle)};
}

Exit::Breach find_breach(pid_t worker, const Scratch& scratch, int job_file) {
  protocol::Job job;
  checked(pread(job_file, &job, sizeof(job), 0), "pread");
  const fs::path process = "/proc/" + std::to_string(worker);
  std::error_code gone;
  // The folder has a link for each thread, and two of its own.
  const auto links = hard_link_count(process / "task", gone);
  if (!gone && std::cmp_greater(links - 2, job.task.threads + protocol::kSpareThreads)) {
    return Exit::Breach::threads;
  }
  return scratch.is_overfull(process, job.file_bytes) ? Exit::Breach::scratch : Exit::Breach::none;
}

/// Only an unconfined worker can fork. Its orphans come to the keeper, a generation at a time.
void end_orphans() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    std::ifstream children("/proc/thread-self/children");
    if (!children) return;
    for (pid_t child = 0; children >> child;) kill(child, SIGKILL);
  }
}

/// Returns when the worker has ended, or must: at a breach, or at the harness's death.
Exit::Breach attend(const Worker& worker, const Scratch& scratch, int job_file, int listener,
                    CallMonitor& monitor) {
  constexpr protocol::Signal kNone{0, INFINITY};
  protocol::Signal next = kNone;
  for (double next_look = protocol::now() + kWatchEvery;;) {
    std::array<pollfd, 3> events = {
        {{worker.handle.get(), POLLIN}, {protocol::kControl, POLLIN}, {listener, POLLIN}}};
    const timespec pause =
        protocol::to_timespec(std::max(0.0, std::min(next_look, next.time) - protocol::now()));
    ppoll(events.data(), events.size(), &pause, nullptr);
    if (events[0].revents != 0) break;
    if (events[1].revents != 0 && recv(protocol::kControl, &next, sizeof(next), 0) <= 0) break;
    if (events[2].revents != 0) monitor.answer();

    const double now = protocol::now();
    if (now >= next.time) kill(worker.pid, std::exchange(next, kNone).number);
    if (now < next_look) continue;
    const Exit::Breach breach = find_breach(worker.pid, scratch, job_file);
    if (breach != Exit::Breach::none) return breach;
    next_look = protocol::now() + kWatchEvery;
  }
  return Exit::Breach::none;
}

Exit watch(const Worker& worker, const Scratch& scratch, int job_file, int listener) {
  CallMonitor monitor(listener, job_file, scratch.path());
  Exit exit{.breach = attend(worker, scratch, job_file, listener, monitor)};
  exit.denials = monitor.denials();
  kill(worker.pid, SIGKILL);

  const Descriptor times = open_thread_times("/proc/" + std::to_string(worker.pid));
  exit.main_thread = read_thread_times(times).value_or(ThreadTimes{});
  rusage usage{};
  checked(TEMP_FAILURE_RETRY(wait4(worker.pid, &exit.wait_status, 0, &usage)), "wait4");
  exit.time = protocol::now();
  for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
    exit.cpu_s += static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
  }
  exit.peak_memory_kib = usage.ru_maxrss;
  return exit;
}

/// Nothing once the harness has gone.
std::optional<Order::Descriptors> next_order() {
  while (true) {
    Order order;
    if (TEMP_FAILURE_RETRY(recvmsg(protocol::kControl, &order.message, 0)) <= 0) return {};
    // A signal may arrive after its worker has ended.
    if (const cmsghdr* header = CMSG_FIRSTHDR(&order.message)) {
      Order::Descriptors passed{};
      std::memcpy(passed.data(), CMSG_DATA(header), sizeof(passed));
      return passed;
    }
  }
}

void keep(const fs::path& temporary, int threads, bool confined) {
  // The keeper ends when the harness does, after tidying up.
  for (const int signal : kEndingSignals) std::signal(signal, SIG_IGN);
  checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "prctl");
  const pid_t keeper = getpid();
  const PromptWaking prompt;
  umask(S_IRWXG | S_IRWXO);
  // By default there are eight heaps for each of the machine's cores, each reserving 64 MiB.
  mallopt(M_ARENA_MAX, threads);
  Descriptor listener;
  if (confined) {
    std::string filter(protocol::kLongestFilter, 0);
    filter.resize(checked(recv(protocol::kControl, filter.data(), filter.size(), 0), "recv"));
    listener = confine_keeper(filter);
  }

  std::optional<Scratch> scratch(temporary);
  while (const auto passed = next_order()) {
    const Worker worker = fork_worker();
    if (worker.pid == 0) {
      listener = {};
      for (const int signal : kEndingSignals) std::signal(signal, SIG_DFL);
      if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != keeper) _exit(1);
      work(*passed, scratch->path());
    }
    const Descriptor job_file((*passed)[protocol::kPassedJob]);
    for (const int descriptor : *passed) {
      if (descriptor != job_file.get()) close(descriptor);
    }
    const Exit exit = watch(worker, *scratch, job_file.get(), listener.get());
    if (!confined) end_orphans();
    if (std::error_code gone; !is_empty(scratch->path(), gone)) scratch.emplace(temporary);
    send(protocol::kControl, &exit, sizeof(exit), MSG_NOSIGNAL);
  }
}

}  // namespace
}  // namespace truce

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::invalid_argument("truce starts this program; run that instead");
    truce::keep(argv[1], std::stoi(argv[2]), std::string_view(argv[3]) == "confined");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "truce-worker: %s\n", error.what());
    return 1;
  }
}
