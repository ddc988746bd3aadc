#pragma once

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace truce {

/// While this lives, the calling thread gets its core as soon as it wakes, however many of a
/// solver's threads want it. It asks for short turns, which needs no privilege and gives it no
/// larger share. Linux 6.6 to 6.11 ignore the request; earlier kernels have no need of it.
class PromptWaking {
 public:
  PromptWaking() {
    if (syscall(SYS_sched_getattr, 0, &before_, sizeof(before_), 0) != 0) return;
    Attributes prompt = before_;
    if (prompt.policy == SCHED_BATCH) prompt.policy = SCHED_OTHER;
    prompt.flags = before_.flags = kResetOnFork;  // only root may clear it again
    prompt.runtime_ns = 100'000;
    syscall(SYS_sched_setattr, 0, &prompt, 0);
  }
  PromptWaking(const PromptWaking&) = delete;
  PromptWaking& operator=(const PromptWaking&) = delete;
  ~PromptWaking() { syscall(SYS_sched_setattr, 0, &before_, 0); }

 private:
  static constexpr std::uint64_t kResetOnFork = 1;

  /// The kernel's sched_attr, which the C library declares only from version 2.41.
  struct Attributes {
    std::uint32_t size, policy;
    std::uint64_t flags;
    std::int32_t nice;
    std::uint32_t priority;
    std::uint64_t runtime_ns, deadline_ns, period_ns;
  };

  Attributes before_{};
};

}  // namespace truce
