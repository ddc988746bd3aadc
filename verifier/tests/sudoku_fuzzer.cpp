#include "verifier/tests/fuzzing.hpp"

void truce::fuzz(std::string bytes) {
  const Text text = decode_text("input", std::move(bytes));
  kSudoku.read_boards(text, [](const TextBoard& board) { check_and_draw(kSudoku, board); });
  kSudoku.read_puzzles(text);
}
