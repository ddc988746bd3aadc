// What the fuzzers share. Refusing an input is right; any other exception or report is a finding.
#pragma once

#include "verifier/problem.hpp"

namespace truce {

/// Each fuzzer defines this.
void fuzz(const std::string& bytes);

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
