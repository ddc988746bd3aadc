#include "support/interrupt.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <atomic>
#include <csignal>
#include <mutex>

#include "support/files.hpp"

namespace truce {
namespace {

std::atomic<bool> flag = false;
std::atomic<int> signal_seen = 0;

void on_signal(int signal) {
  const int saved = errno;
  signal_seen = signal;
  interrupt();
  errno = saved;
}

sigset_t continue_signal() {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCONT);
  return set;
}

}  // namespace

int interrupt_descriptor() {
  static const int event = checked(eventfd(0, EFD_CLOEXEC), "eventfd");
  return event;
}

void catch_interrupts() {
  interrupt_descriptor();
  // Left pending rather than handled, so that no thread can run on before it is counted.
  const sigset_t continued = continue_signal();
  pthread_sigmask(SIG_BLOCK, &continued, nullptr);
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
}

void interrupt() {
  flag = true;
  eventfd_write(interrupt_descriptor(), 1);
}

bool is_interrupted() { return flag; }

bool wait_for_interrupt(double seconds) {
  pollfd event{interrupt_descriptor(), POLLIN};
  poll(&event, 1, static_cast<int>(seconds * 1000));
  return flag;
}

int interrupting_signal() { return signal_seen; }

std::size_t count_pauses() {
  static std::mutex mutex;
  static std::size_t pauses = 0;
  const sigset_t continued = continue_signal();
  const timespec no_wait{};
  const std::scoped_lock lock(mutex);
  return pauses += sigtimedwait(&continued, nullptr, &no_wait) == SIGCONT;
}

}  // namespace truce
