// Anything that is not listed fails with ENOSYS. So a worker has no way to start a process, open a
// socket, signal or trace another process, share memory, change a file's mode or times, move to
// another core or disarm its timer.
#include "harness/sandbox/seccomp_policy.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>

#include <memory>

#include "harness/sandbox/protocol.hpp"
#include "support/memory_file.hpp"
#include "support/text.hpp"

namespace truce {
namespace {

// clang-format off
constexpr std::array kAlwaysAllowed = {
    // Memory.
    "brk", "mmap", "munmap", "mremap", "mprotect", "madvise", "msync", "membarrier",
    // Threads, and the worker's own signals.
    "futex", "set_robust_list", "set_tid_address", "rseq", "sched_yield", "sched_getaffinity",
    "getcpu", "exit", "exit_group", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn",
    "rt_sigpending", "rt_sigsuspend", "rt_sigtimedwait", "sigaltstack", "restart_syscall",
    // Time and waiting.
    "clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "time", "times",
    "getrusage", "alarm", "setitimer", "getitimer", "pause", "poll", "ppoll", "select", "pselect6",
    // Facts about itself.
    "getpid", "gettid", "getppid", "getuid", "geteuid", "getgid", "getegid", "getcwd", "uname",
    "sysinfo", "getrandom",
    // Files, as far as Landlock lets it.
    "read", "readv", "pread64", "pwrite64", "lseek", "ftruncate", "fsync", "fdatasync", "fstat",
    "stat", "lstat", "newfstatat", "statx", "access", "faccessat", "faccessat2", "readlink",
    "readlinkat", "getdents64", "unlink", "unlinkat", "rename", "renameat", "pipe", "pipe2", "mkdir", "mkdirat",
    "rmdir", "chdir", "creat",
    // The sockets that it was given.
    "sendto", "recvfrom", "recvmsg",
    // Confining, which can only tighten.
    "capset", "landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self", "seccomp",
    "timer_create",
    // Keeping workers, which the worker's own filter then limits.
    "clone", "wait4", "kill", "tgkill", "pidfd_open", "prctl", "timer_settime"};
// clang-format on

class Filter {
 public:
  /// `listed` befalls the calls that are added, and `otherwise` all the rest.
  Filter(std::uint32_t listed, std::uint32_t otherwise)
      : listed_(listed), context_(seccomp_init(otherwise), seccomp_release) {}

  /// Lists a call when all the conditions hold. A name that this processor lacks is passed over.
  void add(const char* name, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int number = seccomp_syscall_resolve_name(name);
    if (number < 0) return;
    expect(seccomp_rule_add_array(context_.get(), listed_, number, conditions.size(),
                                  conditions.begin()));
  }

  std::string compile() {
    const Descriptor file = memory_file({});
    expect(seccomp_export_bpf(context_.get(), file.get()));
    return read_bytes("/proc/self/fd/" + std::to_string(file.get()));
  }

 private:
  static void expect(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "libseccomp");
  }

  std::uint32_t listed_;
  std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

scmp_arg_cmp is(unsigned argument, scmp_datum_t value) { return {argument, SCMP_CMP_EQ, value}; }

scmp_arg_cmp is_not(unsigned argument, scmp_datum_t value) {
  return {argument, SCMP_CMP_NE, value};
}

scmp_arg_cmp has_bits(unsigned argument, scmp_datum_t mask, scmp_datum_t bits) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

std::string compile_keeper_filter() {
  using protocol::kChannel;
  Filter allowed(SCMP_ACT_ALLOW, SCMP_ACT_ERRNO(ENOSYS));
  for (const char* name : kAlwaysAllowed) allowed.add(name);
  allowed.add("prlimit64", {is(0, 0)});
  for (const unsigned request : {FIOCLEX, TCGETS}) allowed.add("ioctl", {is(1, request)});

  // Before Landlock 3, the right to read a file was enough to open it with O_TRUNC.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    allowed.add(name, {has_bits(flags, O_TRUNC, 0)});
    for (const int mode : {O_WRONLY, O_RDWR}) allowed.add(name, {has_bits(flags, O_ACCMODE, mode)});
  }

  // A plugin that closes or scribbles on all its descriptors misses the channel.
  for (const char* name : {"write", "writev", "close", "dup"})
    allowed.add(name, {is_not(0, kChannel)});
  for (const char* name : {"dup2", "dup3"})
    allowed.add(name, {is_not(0, kChannel), is_not(1, kChannel)});
  for (const int command : {F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC}) {
    allowed.add("fcntl", {is_not(0, kChannel), is(1, command)});
  }
  return allowed.compile();
}

std::string compile_worker_filter() {
  Filter denied(SCMP_ACT_ERRNO(EPERM), SCMP_ACT_ALLOW);
  denied.add("clone", {has_bits(0, CLONE_THREAD, 0)});
  for (const char* name : {"kill", "tgkill"}) denied.add(name, {is_not(0, protocol::kOwnPid)});
  for (const char* name : {"pidfd_open", "prctl", "timer_settime"}) denied.add(name);
  return denied.compile();
}

}  // namespace

const std::string& keeper_filter() {
  static const std::string program = compile_keeper_filter();
  return program;
}

const std::string& worker_filter() {
  static const std::string program = compile_worker_filter();
  return program;
}

}  // namespace truce
