// Boards in JSON: {"n": 8, "white": [[row, col], ...], "black": [...]}, or "board" with
// [[row, col, kind], ...] as in a trial, or a grid as an array of rows, at any depth.
#pragma once

#include <simdjson.h>

#include "verifier/problem.hpp"

namespace truce {

/// Whether a line begins JSON, rather than a row or a remark in brackets.
bool begins_json(std::string_view line);

/// Whether `line` can be the next of `json`. Neither is blank or has spaces around it.
bool continues_json(std::string_view json, std::string_view line);

bool is_whole_json(const std::string& json);

/// The boards in JSON that starts at `first_line`. Where it does not give n or the kinds, they are
/// 0.
std::vector<TextBoard> read_json_boards(Text text, std::size_t first_line, const Problem& problem);

/// Appends [[row, col], ...] of one kind or, without one, [[row, col, kind], ...].
/// Throws simdjson_error or InputError, without a place.
void read_json_pieces(simdjson::ondemand::array pieces, std::optional<int> kind, Board& board);

}  // namespace truce
