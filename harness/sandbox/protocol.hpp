// What the three processes of a trial say to each other.
//
//   harness --Order--> keeper --fork--> worker
//   harness <--Exit--- keeper
//   harness ------ clues, time left --> worker
//   harness <--------- frames --------- worker
//
// A keeper is a small, clean process, one for each parallel job, that knows no record, board or
// secret. Forking it gives a fresh worker in a fraction of the time that starting a program takes.
#pragma once

#include <sys/socket.h>
#include <truce/plugin.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "harness/sandbox/thread_times.hpp"

namespace truce::protocol {

/// Seconds on the monotonic clock, which all processes share.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline double to_seconds(const timespec& time) {
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

inline timespec to_timespec(double seconds) {
  const auto whole = static_cast<time_t>(seconds);
  return {whole, static_cast<long>((seconds - static_cast<double>(whole)) * 1e9)};
}

/// The keeper's socket to the harness. A confining keeper first reads a seccomp program from it.
inline constexpr int kControl = 3;
/// The worker's socket to the harness, out of the way of all other descriptors.
inline constexpr int kChannel = 100;

/// An order to start a worker is one byte with these descriptors. Without them, it means "kill".
enum Passed { kPassedChannel, kPassedOutput, kPassedJob, kPassedCode, kPassedCount };

/// A message of one byte, with room for the descriptors of an order.
struct Order {
  using Descriptors = std::array<int, kPassedCount>;

  Order() = default;
  Order(const Order&) = delete;
  Order& operator=(const Order&) = delete;

  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Descriptors))> control{};
  msghdr message{nullptr, 0, &data, 1, control.data(), control.size(), 0};
};

/// The keeper's word on how a worker ended.
struct Exit {
  enum class Breach : std::int32_t { none, threads, scratch };

  double time = 0;
  double cpu_s = 0;
  ThreadTimes main_thread;
  std::int64_t peak_memory_kib = 0;
  std::int32_t wait_status = 0;
  Breach breach = Breach::none;
};

inline constexpr int kSpareThreads = 256;
inline constexpr std::uint64_t kScratchBytes = 64 << 20;
inline constexpr std::size_t kScratchFiles = 1000;

/// The start of the job file. The parts follow it, in this order.
struct Job {
  truce_task task{};
  std::uint64_t cases = 0;  ///< 0: only load the plugin
  double limit_s = 0;
  std::uint64_t memory_bytes = 0;
  bool has_clues = false;  ///< a byte for each square of each case, in packets of whole cases
  bool confined = true;
  bool python = false;
  bool standard_library_only = false;

  std::uint64_t filter_bytes = 0;     ///< a seccomp program
  std::uint64_t options_bytes = 0;    ///< names and values, as strings
  std::uint64_t libraries_bytes = 0;  ///< the libraries that the plugin needs, as strings
  std::uint64_t start_bytes = 0;      ///< the pieces of a board to start from
};

inline constexpr std::size_t kLongestFilter = 1 << 15;

/// Stands in the seccomp program for the worker's process id, which is not known before the fork.
inline constexpr std::uint32_t kOwnPid = 0x7E57'AB1E;

/// Splits strings that each end in a NUL.
inline std::vector<std::string_view> split_strings(std::string_view bytes) {
  std::vector<std::string_view> strings;
  for (std::size_t end = 0; (end = bytes.find('\0')) != std::string_view::npos;) {
    strings.push_back(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);
  }
  return strings;
}

/// Frames form one stream of bytes, cut into packets that the kernel stamps with the time.
/// Once the plugin's code has run, nothing in the stream is trusted.
inline constexpr std::size_t kPacketBytes = 1 << 16;

enum class Frame : std::uint32_t {
  started,      ///< the worker's process id; the clock starts with the TimeLeft that answers it
  loaded,       ///< strings: name, summary, then name, default and help of each option
  board,        ///< pieces
  small_board,  ///< pieces with one byte for each field
  figure,       ///< an int64, then its name
  failure,      ///< an int32 reason, then a message
  solved,       ///< `solve` returned 0
  finished,     ///< nothing is left but to exit
};

struct FrameHeader {
  Frame frame;
  std::uint32_t bytes;
};

/// A packet that ends in these bytes asks for a TimeLeft, and the worker waits for the answer.
inline constexpr std::string_view kTimeQuery = "\xFFtime?\xFF\xFF";

/// No packet of clues has this size.
struct TimeLeft {
  double seconds = 0;  ///< until the worker should ask again; 0 when it is time to return
  double read_at = 0;  ///< when the harness read the worker's own time
  double own_s = 0;
};

inline constexpr std::size_t kSmallPiece = 3;

/// Takes a value off the front of `bytes`, which must be long enough.
template <typename Value>
Value take(std::string_view& bytes) {
  Value value{};
  std::copy_n(bytes.begin(), sizeof(value), reinterpret_cast<char*>(&value));
  bytes.remove_prefix(sizeof(value));
  return value;
}

/// Reads a `small_board`. Field by field rather than piece by piece, so that it is vectorised.
template <typename Piece>
void widen(std::string_view bytes, std::vector<Piece>& board) {
  board.resize(bytes.size() / kSmallPiece);
  for (auto* out = reinterpret_cast<char*>(board.data()); const std::uint8_t byte : bytes) {
    const std::int32_t field = byte;
    std::memcpy(out, &field, sizeof(field));
    out += sizeof(field);
  }
}

inline constexpr std::size_t kLongestName = 64;
inline constexpr std::size_t kLongestMessage = 4000;
inline constexpr std::size_t kLongestDescription = 1 << 16;

/// A reason to fail, beside those of the ABI.
inline constexpr std::int32_t kNotAPlugin = 100;

/// Whether a shared library is part of the C or C++ runtime.
inline bool is_runtime_library(std::string_view name) {
  static constexpr std::array<std::string_view, 14> kStems = {
      "libc",       "libm",      "libmvec",         "libdl",           "librt",
      "libpthread", "libatomic", "libgcc_s",        "libc++",          "libc++abi",
      "libunwind",  "libstdc++", "ld-linux-x86-64", "ld-linux-aarch64"};
  return name.find('/') == std::string_view::npos &&
         std::ranges::count(kStems, name.substr(0, name.find(".so"))) != 0;
}

}  // namespace truce::protocol
