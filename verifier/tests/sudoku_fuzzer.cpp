#include "verifier/tests/fuzzing.hpp"

void truce::fuzz(const std::string& bytes) {
  const Text text = decode_text("input", bytes);
  kSudoku.read_boards(text, [](const TextBoard& board) { check_and_draw(kSudoku, board); });
  kSudoku.read_puzzles(text);
}
