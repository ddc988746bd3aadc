// What the fuzzers share. Refusing an input is right; any other exception or report is a finding.
#pragma once

#include "verifier/formats/grid.hpp"
#include "verifier/problem.hpp"

namespace truce {

/// Each fuzzer defines this.
void fuzz(const std::string& bytes);

/// Does with a board that was read what `truce verify` would.
inline void check_and_draw(const Problem& problem, const TextBoard& board) {
  if (!Task{&problem, Goal::best, board.shape}.objection().empty()) return;
  const Verdict verdict = problem.check(board.shape, board.pieces, {});
  if (board.shape.n < 100) draw_fault(board.shape, board.pieces, problem.symbols, verdict.culprits);
}

}  // namespace truce

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming): libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    truce::fuzz({data, size});
  } catch (const truce::InputError&) {
    return 0;
  }
  return 0;
}
