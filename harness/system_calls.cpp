// What a confined worker may ask of the kernel. Anything that is not listed fails with ENOSYS, so
// there is no way to start a process, open a socket, signal or trace another process, share memory,
// change a file's mode or times, move to another core or disarm the timer.
#include "harness/system_calls.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>

#include <memory>

#include "harness/memory_file.hpp"
#include "harness/worker/protocol.hpp"
#include "verifier/text.hpp"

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
    "readlinkat", "getdents64", "unlink", "unlinkat", "rename", "renameat", "pipe", "pipe2"};
// clang-format on

class Filter {
 public:
  /// Allows a call when all the conditions hold. A name that this processor lacks is passed over.
  void allow(const char* name, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int number = seccomp_syscall_resolve_name(name);
    if (number < 0) return;
    expect(seccomp_rule_add_array(context_.get(), SCMP_ACT_ALLOW, number, conditions.size(),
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

  std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                             seccomp_release};
};

scmp_arg_cmp is(unsigned argument, scmp_datum_t value) { return {argument, SCMP_CMP_EQ, value}; }

scmp_arg_cmp has_bits(unsigned argument, scmp_datum_t mask, scmp_datum_t bits) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

scmp_arg_cmp spares_channel(unsigned argument) {
  return {argument, SCMP_CMP_NE, protocol::kChannel};
}

std::string compile() {
  Filter filter;
  for (const char* name : kAlwaysAllowed) filter.allow(name);

  filter.allow("clone", {has_bits(0, CLONE_THREAD, CLONE_THREAD)});
  for (const char* name : {"kill", "tgkill"}) filter.allow(name, {is(0, protocol::kOwnPid)});
  filter.allow("prlimit64", {is(0, 0), is(2, 0)});
  filter.allow("prctl", {is(0, PR_SET_NAME)});
  for (const unsigned request : {FIOCLEX, TCGETS}) filter.allow("ioctl", {is(1, request)});

  // Before Landlock 3, the right to read a file was enough to open it with O_TRUNC.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    filter.allow(name, {has_bits(flags, O_TRUNC, 0)});
    for (const int mode : {O_WRONLY, O_RDWR})
      filter.allow(name, {has_bits(flags, O_ACCMODE, mode)});
  }

  // A plugin that closes or scribbles on all its descriptors misses the channel.
  for (const char* name : {"sendto", "recvfrom"}) filter.allow(name, {is(0, protocol::kChannel)});
  for (const char* name : {"write", "writev", "close", "dup"})
    filter.allow(name, {spares_channel(0)});
  for (const char* name : {"dup2", "dup3"})
    filter.allow(name, {spares_channel(0), spares_channel(1)});
  for (const int command : {F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC}) {
    filter.allow("fcntl", {spares_channel(0), is(1, command)});
  }
  return filter.compile();
}

}  // namespace

const std::string& system_call_filter() {
  static const std::string program = compile();
  return program;
}

}  // namespace truce
