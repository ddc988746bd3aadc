#include "support/standard_output.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace truce {

StandardOutput::StandardOutput() {
  struct stat status{};
  checked(fstat(STDOUT_FILENO, &status), "cannot write to standard output");
  // A pipe that has room takes PIPE_BUF bytes without blocking.
  most_at_once_ = S_ISREG(status.st_mode) ? SSIZE_MAX : PIPE_BUF;
}

void StandardOutput::write(std::string_view bytes) {
  while (!bytes.empty()) {
    wait_for_room();
    const ssize_t size =
        ::write(STDOUT_FILENO, bytes.data(), std::min(bytes.size(), most_at_once_));
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) continue;
    bytes.remove_prefix(checked(size, "cannot write to standard output"));
  }
}

void StandardOutput::wait_for_room() {
  using std::chrono::steady_clock;
  constexpr int kLookEveryMs = 50;
  for (pollfd output{STDOUT_FILENO, POLLOUT}; poll(&output, 1, 0) <= 0;) {
    if (is_interrupted() && !deadline_) deadline_ = steady_clock::now() + std::chrono::seconds(1);
    if (deadline_ && steady_clock::now() > *deadline_) std::_Exit(128 + interrupting_signal());
    poll(&output, 1, kLookEveryMs);
  }
}

}  // namespace truce
