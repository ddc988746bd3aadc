// Finds the boards in a text. Each line is part of a board, or a rule, or is listed as passed
// over, or is an InputError: lines that resemble a board are never passed over.
#pragma once

#include "support/parse.hpp"
#include "verifier/formats/line.hpp"
#include "verifier/problem.hpp"

namespace truce {

using BoardSink = std::function<void(TextBoard)>;
using SudokuSink = std::function<void(std::size_t line, int n, Clues digits)>;

struct Reading {
  std::size_t boards = 0;
  std::vector<Range> passed_over;  ///< the lines of titles, remarks and tables

  /// "2 boards read; passed over lines 1, 7-9"
  std::string summary(std::string_view noun) const;
};

class BoardReader {
 public:
  BoardReader(std::string source, const Problem& problem, BoardSink sink);

  /// Reads a running program's output in bounded memory. Each board for `task` is handed over at
  /// its last line. Everything else is log, unless it is plainly such a board and is damaged.
  BoardReader(const Task& task, BoardSink sink);

  /// Takes the next line, without its end.
  void push(std::string_view line);
  /// Takes lines that all stand at line `number` of the source.
  void push_text(std::string_view text, std::size_t number);
  /// Reads the lines that are still waiting for others. More may be pushed afterwards.
  void finish();

  friend Reading read_boards(const Text& text, const Problem& problem, const BoardSink& sink);
  friend Reading read_sudokus(const Text& text, const SudokuSink& sink);

 private:
  Reading read_all(const Text& text);
  bool take_json(std::string_view line);
  void finish_json();
  bool take_sudoku(std::string_view line);
  void read_waiting(std::size_t keep, bool more);
  std::size_t read_block(Lines lines, bool more);
  void pass_over(const Line& line);
  void hand_over(TextBoard board);

  std::string source_;
  const Problem* problem_;
  BoardSink sink_;
  SudokuSink sudoku_sink_;     ///< if set, it takes the Sudokus that stand on one line
  std::optional<Shape> live_;  ///< of the program's task
  TextBoard titled_;           ///< what the last title says of the next board
  Reading reading_;
  std::size_t number_ = 0;
  bool after_rule_ = false;
  bool after_grid_ = false;
  std::vector<Line> waiting_;
  std::vector<std::uint8_t> digits_;
  std::string json_;
  std::size_t json_line_ = 0;
  int json_attempts_ = 0;
};

Reading read_boards(const Text& text, const Problem& problem, const BoardSink& sink);
Reading read_sudokus(const Text& text, const SudokuSink& sink);

/// The only board of a text, unchecked. It is an InputError if that is not of the task's shape.
Board read_one_board(const Text& text, const Task& task);

}  // namespace truce
