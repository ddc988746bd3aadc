// One signal to stop, for all threads: Ctrl-C, SIGTERM, SIGHUP, or a failure of the harness.
#pragma once

#include <stdexcept>

namespace truce {

struct Interrupted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// From now on those signals set the flag, rather than ending the process.
void catch_interrupts();

void interrupt();
bool is_interrupted();

/// Becomes readable at an interrupt, and stays so.
int interrupt_descriptor();

/// Sleeps, and returns early with true at an interrupt.
bool wait_for_interrupt(double seconds);

/// The signal that came, or 0.
int interrupting_signal();

/// How many times the process has been continued after a stop, as by Ctrl-Z, since
/// `catch_interrupts`. Several times between two calls count as one.
std::size_t count_pauses();

}  // namespace truce
