#include "verifier/json_boards.hpp"

#include <fmt/core.h>

#include <array>
#include <set>
#include <utility>

namespace truce {
namespace {

namespace json = simdjson::ondemand;

/// Fractions, strings and numbers too large are refused, never rounded or wrapped.
std::int32_t read_integer(json::value value) {
  std::int64_t number = 0;
  if (value.get(number) == simdjson::SUCCESS && std::in_range<std::int32_t>(number)) return number;
  throw InputError(fmt::format("expected a whole number of at most 32 bits, not {}",
                               trimmed(value.raw_json_token()).substr(0, 40)));
}

TextBoard read_board(json::object object) {
  TextBoard board;
  std::set<std::string, std::less<>> seen;
  for (json::field field : object) {
    std::string key{std::string_view(field.unescaped_key())};
    for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (!seen.insert(key).second) throw InputError(fmt::format("\"{}\" is given twice", key));
    if (key == "n") board.shape.n = read_integer(field.value());
    if (key == "kinds") board.shape.kinds = read_integer(field.value());
    if (key == "torus") board.shape.torus = field.value().get_bool();
    if (key == "white" || key == "black" || key == "board") {
      read_json_pieces(field.value(), key == "black" ? 1 : 0, board.pieces);
    }
  }
  if (seen.contains("board") == (seen.contains("white") || seen.contains("black")) ||
      seen.contains("white") != seen.contains("black")) {
    throw InputError(R"(a board needs "white" and "black", or else "board")");
  }
  return board;
}

/// Where the JSON value at `from` ends, by its brackets.
std::size_t end_of_value(std::string_view text, std::size_t from) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = from; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted && c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '{' || c == '[') ++depth;
    if ((c == '}' || c == ']') && --depth <= 0) return i + 1;
  }
  return text.size();
}

/// The JSON of a text, without a title above it or a Markdown fence around it. Empty if none.
std::string_view json_part(std::string_view text) {
  const std::size_t brace = text.find('{');
  if (brace == std::string_view::npos) return {};
  const std::size_t before = text.substr(0, brace).find_last_not_of(" \t\n[");
  const std::size_t start = before == std::string_view::npos ? 0 : text.find('\n', before);
  if (start > brace) return {};
  return trimmed(text.substr(start, text.find("\n```", brace) - start));
}

}  // namespace

bool looks_like_json(const Text& text) { return !json_part(text.content).empty(); }

void read_json_pieces(json::array pieces, int kind, Board& board) {
  for (json::array piece : pieces) {
    std::array<std::int32_t, 3> numbers = {0, 0, kind};
    std::size_t count = 0;
    for (const json::value number : piece) {
      if (count < numbers.size()) numbers[count] = read_integer(number);
      ++count;
    }
    if (count < 2 || count > 3) throw InputError("a piece is [row, col] or [row, col, kind]");
    board.push_back({numbers[0], numbers[1], numbers[2]});
  }
}

void read_json_boards(const Text& text, const BoardSink& sink) {
  constexpr std::string_view kBetweenBoards = " \t\n,[]";
  const std::string_view part = json_part(text.content);
  if (part.empty()) return;
  const std::size_t start = part.data() - text.content.data();
  const simdjson::padded_string padded(text.content.data(), start + part.size());
  const std::string_view all = padded;
  json::parser parser;
  std::size_t line = 1;
  std::size_t counted = 0;
  std::size_t end = 0;
  for (auto from = all.find_first_not_of(kBetweenBoards, start); from != std::string_view::npos;
       from = all.find_first_not_of(kBetweenBoards, end)) {
    end = end_of_value(all, from);
    line += std::ranges::count(all.substr(counted, from - counted), '\n');
    counted = from;

    json::document document;
    const auto failed =
        parser.iterate(&all[from], end - from, all.size() + simdjson::SIMDJSON_PADDING - from)
            .get(document);
    TextBoard board;
    try {
      if (failed) throw simdjson::simdjson_error(failed);
      board = read_board(document);
    } catch (const std::exception& error) {
      const char* at = &all[from];
      if (!failed && document.current_location().get(at)) at = &all[from];
      throw InputError(text.source, text.line_at(at - all.data()), error.what());
    }
    board.line = line;
    sink(std::move(board));
  }
  if (part.starts_with('[') != part.ends_with(']')) {
    throw InputError(text.source, text.line_at(end), "the list of boards is cut off");
  }
}

}  // namespace truce
