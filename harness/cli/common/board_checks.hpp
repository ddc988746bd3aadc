// Checks the boards in users' files, for `truce verify`.
#pragma once

#include "harness/cli/commands.hpp"
#include "verifier/problem.hpp"

namespace truce {

/// Gathers its report, so that nothing is printed of a file that turns out to be damaged.
class BoardChecks {
 public:
  explicit BoardChecks(const VerifyFlags& flags);

  /// One unreadable file does not keep the others from being checked.
  void add_file(const std::filesystem::path& path);

  /// Throws InputError if the flags ask for a board that no file held.
  ExitCode conclude() const;

  /// Lines of text or, under --json, objects with commas between them.
  const std::string& report() const { return report_; }
  const std::string& svg() const { return svg_; }

 private:
  void add_boards(const Text& text);
  void add_board(const Text& text, TextBoard board);
  Task task_for(const Text& text, const TextBoard& board) const;

  const VerifyFlags& flags_;
  const Problem& problem_;
  std::optional<int> n_;
  std::optional<int> armies_;
  std::optional<std::size_t> only_;

  std::size_t found_ = 0;
  bool all_read_ = true;
  bool all_valid_ = true;
  std::string report_;
  std::string svg_;
};

}  // namespace truce
