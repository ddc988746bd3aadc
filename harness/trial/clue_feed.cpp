#include "harness/trial/clue_feed.hpp"

#include <endian.h>

#include <cstring>

#include "harness/sandbox/protocol.hpp"

namespace truce {
namespace {

using protocol::FrameHeader;

/// Writes the filled squares as a frame, and returns its end. A blank is written too and then
/// written over, since no processor could predict a branch on it.
char* put_frame(char* frame, Clues clues, const std::uint32_t* square) {
  char* const body = frame + sizeof(FrameHeader);
  std::size_t pieces = 0;
#pragma GCC unroll 4
  for (const int digit : clues) {
    const std::uint32_t fields = htole32(*square++ + ((digit - 1) << 16));
    std::memcpy(body + (pieces * protocol::kSmallPiece), &fields, sizeof(fields));
    pieces += digit != 0;
  }
  const std::uint32_t bytes = pieces * protocol::kSmallPiece;
  const FrameHeader header{protocol::Frame::small_board, bytes};
  std::memcpy(frame, &header, sizeof(header));
  return body + bytes;
}

}  // namespace

ClueFeed::ClueFeed(const Task& task) : task_(task) {
  if (!task.has_clues()) return;
  for (int row = 0; row < task.shape.n; ++row) {
    for (int col = 0; col < task.shape.n; ++col) squares_.push_back(row + (col << 8));
  }
  pack();
}

void ClueFeed::pack() {
  packet_.resize(protocol::kPacketBytes);
  const std::size_t longest = sizeof(FrameHeader) + (sizeof(std::uint32_t) * squares_.size());
  const char* const last = packet_.data() + packet_.size() - longest;
  char* end = packet_.data();
  for (const std::size_t cases = task_.cases(); packed_ < cases && end <= last; ++packed_) {
    end = put_frame(end, task_.clues(packed_), squares_.data());
  }
  packet_.resize(end - packet_.data());
}

bool ClueFeed::send_to(const Descriptor& channel) {
  if (!has_more()) return false;
  const auto sent =
      send(channel.get(), packet_.data(), packet_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent >= 0) {
    pack();
  } else if (errno == EPIPE || errno == ECONNRESET) {
    packet_.clear();  // the worker has gone, or has been told to stop
  } else if (errno != EAGAIN) {
    checked(sent, "cannot send puzzles to a worker");
  }
  return sent >= 0;
}

}  // namespace truce
