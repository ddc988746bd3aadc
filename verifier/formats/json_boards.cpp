#include "verifier/formats/json_boards.hpp"

#include <fmt/format.h>

#include <array>
#include <set>
#include <utility>

#include "verifier/formats/grid_line.hpp"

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
  std::string other_list;
  for (json::field field : object) {
    std::string key{std::string_view(field.unescaped_key())};
    for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (!seen.insert(key).second) throw InputError(fmt::format("\"{}\" is given twice", key));
    if (key == "n") {
      board.shape.n = read_integer(field.value());
    } else if (key == "kinds") {
      board.shape.kinds = read_integer(field.value());
    } else if (key == "torus") {
      board.shape.torus = field.value().get_bool();
    } else if (key == "white" || key == "black" || key == "board") {
      const auto kind = key == "board" ? std::nullopt : std::optional<int>(key == "black");
      read_json_pieces(field.value(), kind, board.pieces);
    } else if (field.value().type() == json::json_type::array) {
      other_list = key;
    }
  }
  if (seen.contains("white") && !other_list.empty()) {
    throw InputError(fmt::format(
        R"(is "{:.40}" an army? For more than two, give "board" and "kinds")", other_list));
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

/// Where the JSON starts: at the first brace, if it opens a line or a list and a key follows it.
std::optional<std::size_t> json_start(std::string_view text) {
  const std::size_t brace = text.find('{');
  if (brace == std::string_view::npos) return std::nullopt;
  const std::size_t before = text.substr(0, brace).find_last_not_of(" \t\n[");
  if (before == std::string_view::npos) return 0;
  const std::size_t start = text.find('\n', before);
  const bool has_key = trimmed(text.substr(brace + 1)).starts_with('"');
  return start < brace && has_key ? std::optional(start) : std::nullopt;
}

/// A copy in which the title and any Markdown fences are spaces.
simdjson::padded_string bare_json(const Text& text) {
  const std::size_t start = json_start(text.content).value_or(0);
  simdjson::padded_string copy(text.content);
  text.for_each_line([&](std::size_t number, std::string_view line) {
    const std::size_t offset = line.data() - text.content.data();
    if (offset >= start && !line.starts_with("```")) return;
    if (const GridLine row = parse_grid_line(line); row.kind == GridLine::Kind::row) {
      throw InputError(text.source, number, "a grid and JSON in one file: give each its own");
    }
    std::fill_n(copy.data() + offset, line.size(), ' ');
  });
  return copy;
}

}  // namespace

bool looks_like_json(const Text& text) { return json_start(text.content).has_value(); }

void read_json_pieces(json::array pieces, std::optional<int> kind, Board& board) {
  for (json::array piece : pieces) {
    std::array<std::int32_t, 3> numbers = {0, 0, kind.value_or(0)};
    std::size_t count = 0;
    for (const json::value number : piece) {
      if (count < numbers.size()) numbers[count] = read_integer(number);
      ++count;
    }
    if (count != (kind ? 2 : 3))
      throw InputError(kind ? "a queen is [row, col]" : "a piece is [row, col, kind]");
    board.push_back({numbers[0], numbers[1], numbers[2]});
  }
}

void read_json_boards(const Text& text, const BoardSink& sink) {
  constexpr std::string_view kBetweenBoards = " \t\n,[]";
  const simdjson::padded_string padded = bare_json(text);
  const std::string_view all = padded;
  json::parser parser;
  std::size_t line = 1;
  std::size_t counted = 0;
  std::size_t end = 0;
  for (auto from = all.find_first_not_of(kBetweenBoards); from != std::string_view::npos;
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
  if (trimmed(all).starts_with('[') != trimmed(all).ends_with(']')) {
    throw InputError(text.source, text.line_at(end), "the list of boards is cut off");
  }
}

}  // namespace truce
