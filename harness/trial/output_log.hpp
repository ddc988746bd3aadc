// The start and the end of what a solver prints: a panic's message comes first, a last word last.
#pragma once

#include <string>
#include <string_view>

namespace truce {

class OutputLog {
 public:
  /// Set by --show-output: each line also goes to standard error as it comes.
  static inline bool shows_output = false;

  /// `label` goes before each line that is shown, since trials run side by side. With none, no
  /// line is shown.
  OutputLog(std::size_t most_bytes, std::string label)
      : half_(most_bytes / 2), label_(std::move(label)) {}

  void add(std::string_view bytes);

  /// Shows any unfinished line, and returns all that was kept.
  std::string finish();

 private:
  void show_line();

  std::size_t half_;
  std::string label_;
  std::string start_;
  std::string end_;
  std::size_t left_out_ = 0;
  std::string line_;
};

}  // namespace truce
