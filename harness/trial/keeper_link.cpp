#include "harness/trial/keeper_link.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "harness/loading/plugin_file.hpp"
#include "harness/sandbox/seccomp_policy.hpp"
#include "reports/results/plan.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

constexpr const char* kLost = "lost touch with a worker's keeper";

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// Sets this process's soft limit to `wanted`, or as near as its hard limit can be brought.
rlim_t set_limit(int resource, rlim_t wanted) {
  rlimit limit{};
  checked(getrlimit(resource, &limit), "getrlimit");
  const rlimit raised{wanted, std::max(wanted, limit.rlim_max)};
  if (setrlimit(resource, &raised) == 0) return wanted;
  limit.rlim_cur = limit.rlim_max;
  checked(setrlimit(resource, &limit), "setrlimit");
  return limit.rlim_cur;
}

rlim_t worker_stack_bytes() {
  static const rlim_t bytes = set_limit(RLIMIT_STACK, protocol::kStackBytes);
  return bytes;
}

/// Undoes what the caller's shell would hand down to workers. Returns where scratch folders go.
std::string prepare_surroundings() {
  worker_stack_bytes();
  constexpr rlim_t kOpenFiles = 16 * kMaxThreads;  // for the most jobs
  if (const rlim_t most = set_limit(RLIMIT_NOFILE, kOpenFiles); most <= protocol::kChannel) {
    throw std::runtime_error(
        fmt::format("a worker needs {} open files, and the hard limit (ulimit -Hn) is {}",
                    protocol::kChannel + 1, most));
  }
  const char* const chosen = std::getenv("TMPDIR");
  if (chosen != nullptr && *chosen != 0) {
    if (access((std::string(chosen) + "/.").c_str(), W_OK | X_OK) == 0) {
      return std::filesystem::canonical(chosen);
    }
    const std::string cause = std::generic_category().message(errno);
    fmt::print(stderr, "warning: TMPDIR is {}: {}; using /tmp\n", printable(chosen), cause);
  }
  return std::filesystem::canonical("/tmp");
}

}  // namespace

void check_stack(const protocol::Exit& exit) {
  if (!WIFSIGNALED(exit.wait_status) || WTERMSIG(exit.wait_status) != SIGSEGV) return;
  if (worker_stack_bytes() == protocol::kStackBytes) return;
  throw std::runtime_error(fmt::format(
      "a solver crashed with a stack of {} KiB, the hard limit (ulimit -Hs); it is due {} KiB",
      worker_stack_bytes() / 1024, protocol::kStackBytes / 1024));
}

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

KeeperLink::KeeperLink(int threads, bool confined, std::vector<std::string> environment) {
  static const std::string temporary = prepare_surroundings();
  auto [ours, theirs] = socket_pair();
  socket_ = std::move(ours);
  std::vector<std::string> arguments = {library_folder() / "truce-worker", temporary,
                                        std::to_string(threads),
                                        confined ? "confined" : "unconfined"};
  if (confined)
    checked(send(socket_.get(), keeper_filter().data(), keeper_filter().size(), 0), "send");

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), protocol::kControl);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, protocol::kControl + 1);

  // In a process group of its own, the terminal's signals reach the harness alone.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  const int error = posix_spawn(&keeper_, arguments[0].c_str(), &actions, &attributes,
                                pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
  }
}

KeeperLink::~KeeperLink() {
  socket_ = {};
  TEMP_FAILURE_RETRY(waitpid(keeper_, nullptr, 0));
}

void KeeperLink::start_worker(const protocol::Order::Descriptors& passed) const {
  protocol::Order order;
  cmsghdr* header = CMSG_FIRSTHDR(&order.message);
  header->cmsg_len = CMSG_LEN(sizeof(passed));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), passed.data(), sizeof(passed));
  checked(TEMP_FAILURE_RETRY(sendmsg(socket_.get(), &order.message, MSG_NOSIGNAL)), kLost);
}

void KeeperLink::signal_worker(int signal, double time) const {
  const protocol::Signal order{signal, time};
  checked(TEMP_FAILURE_RETRY(send(socket_.get(), &order, sizeof(order), MSG_NOSIGNAL)), kLost);
}

protocol::Exit KeeperLink::read_exit() const {
  protocol::Exit exit;
  if (TEMP_FAILURE_RETRY(recv(socket_.get(), &exit, sizeof(exit), 0)) != sizeof(exit)) {
    throw std::runtime_error(kLost);
  }
  return exit;
}

}  // namespace truce
