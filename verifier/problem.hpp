// All that differs between problems. To add one, write a module that defines a `Problem`, list it
// in problem.cpp, and give it a suite.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "support/text.hpp"
#include "verifier/board.hpp"

namespace truce {

/// The values are those of the plugin ABI.
enum class Goal { best = 1, all = 2, count = 3 };

/// A board as it was found in a file, not yet checked.
struct TextBoard {
  Shape shape;
  Board pieces;
  std::size_t line = 0;
  std::string symbols;  ///< how the file wrote each kind, if it did
};

using BoardSink = std::function<void(TextBoard)>;

/// Writes a valid board as a short line of fixed width, the same whatever the order of its pieces.
struct Notation {
  void (*write)(const Shape&, BoardView, std::string& line) = nullptr;
  Board (*read)(const Shape&, std::string_view line) = nullptr;
};

struct Problem {
  int id = 0;  ///< in the plugin ABI
  std::string_view name;
  std::string_view symbols;  ///< a letter for each kind of piece
  bool has_queens = true;    ///< or else digits in boxes

  /// The usual number of kinds on an n x n board.
  int (*kinds)(int n) = nullptr;
  /// Why this shape and goal make no task; empty if they do.
  std::string (*objection)(const Shape&, Goal) = nullptr;
  /// The rules. Safe on any pieces, for a shape without objection.
  Verdict (*check)(const Shape&, BoardView, Clues) = nullptr;

  /// Finds the boards in a text of grids.
  void (*read_boards)(const Text&, const BoardSink&) = nullptr;
  /// Appends a valid board as `truce solve` prints it.
  void (*print)(const Shape&, BoardView, std::string& out) = nullptr;
  /// Null unless the problem is posed as puzzles with clues.
  Puzzles (*read_puzzles)(const Text&) = nullptr;
  /// Set where a board is simply right or wrong, so that solutions can be listed and counted.
  Notation notation;

  bool has_better_and_worse_boards() const { return notation.write == nullptr; }
};

extern const Problem kPeaceable;
extern const Problem kNQueens;
extern const Problem kSudoku;

std::vector<std::string> problem_names();

/// Null if there is none of that name.
const Problem* find_problem(std::string_view name);

/// What a plugin is asked to do in one trial.
struct Task {
  const Problem* problem = &kPeaceable;
  Goal goal = Goal::best;
  Shape shape;
  std::uint64_t max_solutions = 0;         ///< 0: no limit
  std::shared_ptr<const Puzzles> puzzles;  ///< null where the problem has no clues

  /// A task is one or more cases, each a call of the plugin's `solve`.
  std::size_t cases() const { return puzzles ? puzzles->size() : 1; }
  Clues clues(std::size_t index) const { return puzzles ? (*puzzles)[index] : Clues{}; }
  /// Whether the answer is a single board, rather than a list or a number.
  bool seeks_one_board() const { return goal == Goal::best && !puzzles; }
  /// Why this is no task; empty if it is one.
  std::string objection() const;
};

}  // namespace truce
