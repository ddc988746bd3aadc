// Checks and draws the boards in users' files and saved results, for `truce verify`.
#pragma once

#include "harness/cli/common/flags.hpp"
#include "reports/results/result.hpp"
#include "verifier/problem.hpp"

namespace truce {

struct VerifyFlags : ShapeFlags, FormatFlags {
  std::vector<std::string> paths;
  std::optional<std::size_t> board;
  std::optional<std::string> svg;  ///< empty for standard output
  bool grid = false;
  bool trim = false;

  // With the shape, these choose among the trials of a result.
  std::optional<std::string> plugin;
  std::optional<std::string> instance;
  std::optional<std::uint64_t> seed;
  std::optional<double> budget;

  bool chooses_trials() const { return plugin || instance || seed || budget; }
  /// Whether a result is wanted for its boards, rather than to be audited.
  bool shows_boards() const { return svg || grid || board || chooses_trials(); }
};

/// Gathers its report, so that nothing is printed of a file that turns out to be damaged.
class BoardChecks {
 public:
  explicit BoardChecks(const VerifyFlags& flags) : flags_(flags) {}

  /// One unreadable file does not keep the others from being checked.
  void add_file(const std::filesystem::path& path);
  void add_result(const Result& result);

  /// Throws InputError if the flags ask for a board that is not there, or for one of several.
  ExitCode conclude() const;

  /// For each board and each file, lines of text or, under --json, an object.
  const std::vector<std::string>& boards() const { return boards_; }
  const std::vector<std::string>& files() const { return files_; }
  /// What --svg or --grid asks for.
  const std::string& drawing() const { return drawing_; }

 private:
  /// Where a board was found.
  struct Origin {
    const std::string& file;
    std::string trial;                   ///< "annealing, seed 0, 6s", if it is in a result
    const Instance* instance = nullptr;  ///< likewise
    Clues clues;
  };

  void add_boards(const Text& text);
  void add_board(const Origin& origin, TextBoard board);
  Shape shape_for(const std::string& file, const TextBoard& board) const;
  bool is_chosen(const Plan& plan, const Place& place) const;

  const VerifyFlags& flags_;
  std::size_t found_ = 0;
  bool all_read_ = true;
  bool all_valid_ = true;
  std::vector<std::string> boards_;
  std::vector<std::string> files_;
  std::vector<std::string> choices_;  ///< the first few boards, for a user who must pick one
  std::string drawing_;
};

}  // namespace truce
