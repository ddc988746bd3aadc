// The program truce-worker begins as a keeper: it forks a worker for each order, watches what the
// kernel cannot cap, and leaves nothing behind, even if the harness is killed.
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <optional>

#include "harness/sandbox/confinement.hpp"
#include "harness/sandbox/worker.hpp"
#include "support/files.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;
using protocol::Exit;
using protocol::Order;

constexpr int kWatchEveryMs = 50;
constexpr std::array kEndingSignals = {SIGINT, SIGTERM, SIGHUP};

/// The one folder that a worker may write. It is replaced once it has been used.
class Scratch {
 public:
  explicit Scratch(const fs::path& parent) {
    std::string pattern = parent / "truce-XXXXXX";
    checked(mkdtemp(pattern.data()) ? 0 : -1, "cannot make a folder in " + parent.string());
    path_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// Counts the files in the scratch folder, and the deleted ones that the worker holds open.
bool fills_scratch(const fs::path& scratch, const fs::path& process) {
  std::uint64_t bytes = 0;
  std::size_t files = 0;
  struct stat folder{};
  stat(scratch.c_str(), &folder);
  for (const bool named : {true, false}) {
    std::error_code gone;
    for (fs::directory_iterator it(named ? scratch : process / "fd", gone);
         it != fs::directory_iterator() && files <= protocol::kScratchFiles; it.increment(gone)) {
      struct stat file{};
      if (stat(it->path().c_str(), &file) != 0 || (file.st_nlink > 0) != named) continue;
      if (file.st_dev == folder.st_dev) bytes += file.st_size;
      ++files;
    }
  }
  return bytes > protocol::kScratchBytes || files > protocol::kScratchFiles;
}

/// A deleted file that is mapped holds its space, and its size cannot be learnt.
bool hides_scratch(const fs::path& scratch, const fs::path& process) {
  std::ifstream maps(process / "maps");
  for (std::string line; std::getline(maps, line);) {
    if (line.ends_with(" (deleted)") && line.find(scratch.filename()) != std::string::npos)
      return true;
  }
  return false;
}

Exit::Breach find_breach(pid_t worker, const fs::path& scratch, int most_threads) {
  const fs::path process = "/proc/" + std::to_string(worker);
  std::error_code gone;
  // The folder has a link for each thread, and two of its own.
  const auto links = hard_link_count(process / "task", gone);
  if (!gone && std::cmp_greater(links - 2, most_threads)) return Exit::Breach::threads;
  const bool full = fills_scratch(scratch, process) || hides_scratch(scratch, process);
  return full ? Exit::Breach::scratch : Exit::Breach::none;
}

/// Only an unconfined worker can fork. Its orphans come to the keeper, a generation at a time.
void end_orphans() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    std::ifstream children("/proc/thread-self/children");
    if (!children) return;
    for (pid_t child = 0; children >> child;) kill(child, SIGKILL);
  }
}

/// Waits for a worker to end. A word from the harness, or its death, kills the worker.
Exit watch(pid_t worker, const fs::path& scratch, int most_threads) {
  const Descriptor handle(checked<int>(syscall(SYS_pidfd_open, worker, 0), "pidfd_open"));
  std::array<pollfd, 2> events = {{{handle.get(), POLLIN}, {protocol::kControl, POLLIN}}};
  Exit exit;
  while (exit.breach == Exit::Breach::none &&
         TEMP_FAILURE_RETRY(poll(events.data(), events.size(), kWatchEveryMs)) == 0) {
    exit.breach = find_breach(worker, scratch, most_threads);
  }
  kill(worker, SIGKILL);

  const Descriptor times = open_thread_times("/proc/" + std::to_string(worker));
  exit.main_thread = read_thread_times(times).value_or(ThreadTimes{});
  rusage usage{};
  checked(TEMP_FAILURE_RETRY(wait4(worker, &exit.wait_status, 0, &usage)), "wait4");
  exit.time = protocol::now();
  for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
    exit.cpu_s += static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
  }
  exit.peak_memory_kib = usage.ru_maxrss;
  end_orphans();
  return exit;
}

/// Nothing once the harness has gone.
std::optional<Order::Descriptors> next_order() {
  while (true) {
    Order order;
    if (TEMP_FAILURE_RETRY(recvmsg(protocol::kControl, &order.message, 0)) <= 0) return {};
    // An order to kill may arrive after its worker has ended.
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
  if (confined) {
    std::string filter(protocol::kLongestFilter, 0);
    filter.resize(checked(recv(protocol::kControl, filter.data(), filter.size(), 0), "recv"));
    confine_keeper(filter);
  }

  std::optional<Scratch> scratch(temporary);
  while (const auto passed = next_order()) {
    const pid_t worker = checked(fork(), "cannot start a worker");
    if (worker == 0) {
      for (const int signal : kEndingSignals) std::signal(signal, SIG_DFL);
      if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != keeper) _exit(1);
      work(*passed, scratch->path());
    }
    for (const int descriptor : *passed) close(descriptor);
    const Exit exit = watch(worker, scratch->path(), threads + protocol::kSpareThreads);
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
