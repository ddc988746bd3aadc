// The harness's end of one keeper process: see sandbox/protocol.hpp.
#pragma once

#include <string>

#include "harness/sandbox/protocol.hpp"
#include "support/files.hpp"

namespace truce {

/// A connected pair of sockets that keep packets whole.
std::pair<Descriptor, Descriptor> socket_pair();

/// Throws if the caller's hard limit on the stack may have caused a crash, which then has no
/// verdict.
void check_stack(const protocol::Exit& exit);

class KeeperLink {
 public:
  /// Starts a keeper, on the cores of the calling thread.
  KeeperLink(int threads, bool confined, std::vector<std::string> environment);
  KeeperLink(const KeeperLink&) = delete;
  KeeperLink& operator=(const KeeperLink&) = delete;
  /// Returns when the keeper and any worker have gone.
  ~KeeperLink();

  void start_worker(const protocol::Order::Descriptors& passed) const;
  /// At once, or at `time` on the monotonic clock even if the harness is held up by then.
  void signal_worker(int signal, double time = 0) const;

  /// Readable when the worker has ended.
  int descriptor() const { return socket_.get(); }
  protocol::Exit read_exit() const;

 private:
  Descriptor socket_;
  pid_t keeper_ = 0;
};

}  // namespace truce
