#include "verifier/tests/fuzzing.hpp"

void truce::fuzz(const std::string& bytes) {
  const Text text = decode_text("input", bytes);
  for (const Problem* problem : {&kPeaceable, &kNQueens}) {
    problem->read_boards(text, [&](const TextBoard& board) { check_and_draw(*problem, board); });
  }
}
