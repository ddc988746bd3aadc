#include "harness/trial/output_log.hpp"

#include <fmt/format.h>

#include <utility>

#include "support/format.hpp"

namespace truce {

void OutputLog::add(std::string_view bytes) {
  constexpr std::size_t kLongestLineShown = 1 << 16;
  for (const char byte : shows_output && !label_.empty() ? bytes : "") {
    if (byte != '\n') line_ += byte;
    if (byte == '\n' || line_.size() == kLongestLineShown) show_line();
  }
  const std::string_view first = bytes.substr(0, half_ - start_.size());
  start_ += first;
  end_ += bytes.substr(first.size());
  const std::size_t excess = end_.size() - std::min(end_.size(), half_);
  end_.erase(0, excess);
  left_out_ += excess;
}

std::string OutputLog::finish() {
  if (!line_.empty()) show_line();
  if (left_out_ == 0) return start_ + end_;
  return fmt::format("{}\n[{} left out]\n{}", start_, counted(left_out_, "byte"), end_);
}

void OutputLog::show_line() {
  std::fputs(fmt::format("[{}] {}\n", label_, printable(std::exchange(line_, {}))).c_str(), stderr);
}

}  // namespace truce
