// The harness's end of one keeper process: see worker/protocol.hpp.
#pragma once

#include <string>

#include "harness/sandbox/protocol.hpp"
#include "support/files.hpp"

namespace truce {

/// A connected pair of sockets that keep packets whole.
std::pair<Descriptor, Descriptor> socket_pair();

class KeeperLink {
 public:
  /// Starts a keeper, on the cores of the calling thread.
  KeeperLink(int threads, bool confined, std::vector<std::string> environment);
  KeeperLink(const KeeperLink&) = delete;
  KeeperLink& operator=(const KeeperLink&) = delete;
  /// Returns when the keeper and any worker have gone.
  ~KeeperLink();

  void start_worker(const protocol::Order::Descriptors& passed) const;
  void kill_worker() const;

  /// Readable when the worker has ended.
  int descriptor() const { return socket_.get(); }
  protocol::Exit read_exit() const;

 private:
  Descriptor socket_;
  pid_t keeper_ = 0;
};

}  // namespace truce
