// A proof's conclusion, for the terminal, the HTML page and JSON.
#pragma once

#include "reports/analysis/proof.hpp"
#include "support/json.hpp"

namespace truce {

/// The conclusion in one sentence, then what it rests on. Each is a line or a paragraph.
std::vector<std::string> proof_sentences(const Proof& proof);

/// Those sentences, after any failed trials, for a terminal.
std::string proof_text(const Result& result, const Proof& proof);

/// The fields that docs/exact.md describes, into an open object.
void write_proof(JsonWriter& json, const Proof& proof);

}  // namespace truce
