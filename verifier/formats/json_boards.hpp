// Boards as JSON: {"n": 8, "white": [[row, col], ...], "black": [...]}, or with
// "board": [[row, col, kind], ...] and "kinds" as in a trial. A text may hold one such object,
// several in a row, or an array of them.
#pragma once

#include <simdjson.h>

#include "verifier/problem.hpp"

namespace truce {

bool looks_like_json(const Text& text);

/// Hands each board to `sink`. Where the text does not give n or the kinds, they are 0.
void read_json_boards(const Text& text, const BoardSink& sink);

/// Appends [[row, col], ...] of one kind or, without one, [[row, col, kind], ...].
/// Throws simdjson_error or InputError, without a place.
void read_json_pieces(simdjson::ondemand::array pieces, std::optional<int> kind, Board& board);

}  // namespace truce
