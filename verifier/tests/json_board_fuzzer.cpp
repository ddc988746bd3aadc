#include "verifier/formats/json_boards.hpp"
#include "verifier/tests/fuzzing.hpp"

void truce::fuzz(const std::string& bytes) {
  read_json_boards(decode_text("input", bytes), [](const TextBoard& board) {
    for (const Problem* problem : {&kPeaceable, &kNQueens, &kSudoku})
      check_and_draw(*problem, board);
  });
}
