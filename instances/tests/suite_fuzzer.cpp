#include "instances/suite.hpp"
#include "verifier/tests/fuzzing.hpp"

/// The first byte chooses between the lists of the command line and a suite.
void truce::fuzz(const std::string& bytes) {
  if (bytes.starts_with('1')) parse_ranges(bytes);
  if (bytes.starts_with('2')) parse_budgets(bytes);
  if (bytes.find("_file") != std::string::npos) return;  // it would open any path
  parse_suite(decode_text("input", bytes), {}).hash();
}
