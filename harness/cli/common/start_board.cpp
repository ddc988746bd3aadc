#include "harness/cli/common/start_board.hpp"

#include <fmt/format.h>

#include "verifier/formats/board_reader.hpp"

namespace truce {

Board read_start_board(const Text& text, const Task& task) {
  if (task.kind() != TaskKind::optimise) {
    throw InputError(fmt::format("--start: {} boards cannot be improved", task.problem->name));
  }
  Board board = read_one_board(text, task);
  if (const Verdict verdict = task.problem->check(task.shape, board, {}); !verdict.valid()) {
    throw InputError(fmt::format("{}: not a valid board: {}", text.source, verdict.fault));
  }
  return board;
}

}  // namespace truce
