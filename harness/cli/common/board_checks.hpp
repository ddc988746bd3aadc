// Checks the boards in users' files, for `truce verify`.
#pragma once

#include "harness/cli/common/flags.hpp"
#include "verifier/problem.hpp"

namespace truce {

struct VerifyFlags : ShapeFlags, FormatFlags {
  std::vector<std::string> paths;
  std::optional<std::size_t> board;
  std::optional<std::string> svg;  ///< empty for standard output
  bool trim = false;
};

/// Gathers its report, so that nothing is printed of a file that turns out to be damaged.
class BoardChecks {
 public:
  explicit BoardChecks(const VerifyFlags& flags);

  /// One unreadable file does not keep the others from being checked.
  void add_file(const std::filesystem::path& path);

  /// Throws InputError if the flags ask for a board that no file held.
  ExitCode conclude() const;

  /// For each board, lines of text or, under --json, an object.
  const std::vector<std::string>& report() const { return report_; }
  const std::string& svg() const { return svg_; }

 private:
  void add_boards(const Text& text);
  void add_board(const Text& text, TextBoard board);
  Task task_for(const Text& text, const TextBoard& board) const;

  const VerifyFlags& flags_;
  const Problem& problem_;

  std::size_t found_ = 0;
  bool all_read_ = true;
  bool all_valid_ = true;
  std::vector<std::string> report_;
  std::string svg_;
};

}  // namespace truce
