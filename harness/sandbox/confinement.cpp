#include "harness/sandbox/confinement.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstring>
#include <ctime>

#include "support/files.hpp"

namespace truce {
namespace {

constexpr std::uint64_t kTruncate = 1 << 14;  // Landlock 3, which older headers lack
constexpr std::uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kWrite = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr std::uint64_t kCreate = LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE;

constexpr rlim_t kOpenFiles = 64;

/// The harness kills a worker at its limit. This timer fires a little later, for when a crowd of
/// threads keeps the harness from running.
constexpr double kBackstopDelay = 0.012;

void require(long result, const char* mechanism) {
  if (result >= 0) return;
  throw std::runtime_error(std::string("this kernel cannot confine plugins: ") + mechanism + ": " +
                           std::generic_category().message(errno) +
                           ". --unconfined runs them without, unofficially");
}

void restrict_files(const std::filesystem::path& scratch,
                    const std::vector<std::string>& readable) {
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  require(version, "Landlock (Linux 5.13 or later) is not enabled");
  // Versions 2 and 3 each added a right to the first thirteen.
  const std::uint64_t known = (std::uint64_t{1} << (12 + std::min(version, 3L))) - 1;
  const landlock_ruleset_attr all{.handled_access_fs = known};
  const Descriptor rules(syscall(SYS_landlock_create_ruleset, &all, sizeof(all), 0));
  require(rules.get(), "Landlock");

  const auto allow = [&](const char* path, std::uint64_t rights) {
    const Descriptor file(open(path, O_PATH | O_CLOEXEC));
    struct stat status{};
    if (fstat(file.get(), &status) != 0) return;  // not every system has every folder
    if (!S_ISDIR(status.st_mode)) rights &= ~LANDLOCK_ACCESS_FS_READ_DIR;
    const landlock_path_beneath_attr rule{rights & known, file.get()};
    require(syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "Landlock");
  };
  allow(scratch.c_str(), kRead | kWrite | kCreate);
  allow("/dev/null", kRead | kWrite);
  allow("/dev/urandom", kRead);
  for (const std::string& path : readable) allow(path.c_str(), kRead);
  require(syscall(SYS_landlock_restrict_self, rules.get(), 0), "Landlock");
}

void cap(int resource, rlim_t most) {
  rlimit limit{};
  require(getrlimit(resource, &limit), "getrlimit");
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  require(setrlimit(resource, &limit), "setrlimit");
}

/// Root becomes an ordinary owner of its files, with no way to lift a limit.
void drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  require(syscall(SYS_capset, &header, none.data()), "capset");
}

void arm_backstop(double limit_s) {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGKILL;
  timer_t timer{};
  require(timer_create(CLOCK_MONOTONIC, &event, &timer), "timer_create");
  const itimerspec once{{}, protocol::to_timespec(limit_s + kBackstopDelay)};
  require(timer_settime(timer, 0, &once, nullptr), "timer_settime");
}

void restrict_system_calls(std::string_view filter) {
  std::vector<sock_filter> program(filter.size() / sizeof(sock_filter));
  std::memcpy(program.data(), filter.data(), filter.size());
  for (sock_filter& instruction : program) {
    if (instruction.k == protocol::kOwnPid) instruction.k = getpid();
  }
  const sock_fprog whole{static_cast<unsigned short>(program.size()), program.data()};
  // Without the flag, some kernels slow all the process's stores to guard against speculation.
  require(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &whole),
          "seccomp");
}

}  // namespace

void confine_keeper(std::string_view filter) {
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
  restrict_system_calls(filter);
}

void confine(const protocol::Job& job, std::string_view filter,
             const std::filesystem::path& scratch, const std::vector<std::string>& readable) {
  drop_privileges();
  restrict_files(scratch, readable);
  cap(RLIMIT_AS, job.memory_bytes);
  cap(RLIMIT_FSIZE, protocol::kScratchBytes);
  cap(RLIMIT_NOFILE, kOpenFiles);
  cap(RLIMIT_CORE, 1);  // unlike 0, this also stops a dump that is piped to a program
  arm_backstop(job.limit_s);
  restrict_system_calls(filter);
}

}  // namespace truce
