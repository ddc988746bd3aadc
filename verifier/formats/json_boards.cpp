#include "verifier/formats/json_boards.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "verifier/formats/board_reader.hpp"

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

/// Reads lists of pieces itself, and hands strings and arrays of squares on as lines of text.
class JsonWalker {
 public:
  JsonWalker(const Text& text, std::size_t first_line, const Problem& problem)
      : problem_(problem),
        source_(text.source),
        counted_(text.content.data()),
        line_(first_line),
        rows_(text.source, problem,
              [this](TextBoard found) { boards.push_back(std::move(found)); }) {}

  void walk(json::value value, int depth) {
    const std::size_t line = line_of(value);
    if (depth > 32) throw InputError(source_, line, "this JSON is nested too deeply");
    if (value.type() == json::json_type::string) return rows_.push_text(value, line);
    if (value.type() == json::json_type::object) return walk_object(value, depth, line);
    if (value.type() == json::json_type::array) walk_array(value, depth, line);
  }

  /// An array holds the squares of one row, or else rows, grids or objects.
  void walk_array(json::array array, int depth, std::size_t line) {
    std::string squares;
    std::size_t without_board = 0;
    const std::size_t before = boards.size();
    bool nested = false;
    for (json::value item : array) {
      const std::string_view token = trimmed(item.raw_json_token());
      if (token == "{" || token == "[" ||
          (token.starts_with('"') && token.size() > 3 && !is_one_symbol(token))) {
        if (!std::exchange(nested, true)) rows_.finish();
        const std::size_t found = boards.size();
        const std::size_t item_line = line_of(item);
        walk(item, depth + 1);
        if (token == "{" && boards.size() == found) without_board = item_line;
      } else {
        (squares += token.starts_with('"') ? std::string_view(item) : token) += ',';
      }
    }
    if (!squares.empty()) rows_.push_text('[' + squares.replace(squares.size() - 1, 1, "]"), line);
    if (nested || depth == 0) rows_.finish();
    if (without_board != 0 && (boards.size() > before || depth == 0))
      fail_without_board(without_board);
  }

  void walk_object(json::object object, int depth, std::size_t line) {
    const std::size_t before = boards.size();
    TextBoard given{.problem = &problem_, .line = line};
    std::set<std::string, std::less<>> seen;
    std::string other_list;
    bool has_pieces = false;
    for (json::field field : object) {
      std::string key{std::string_view(field.unescaped_key())};
      for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      json::value value = field.value();
      const std::size_t at = line_of(value);
      const bool is_list = value.type() == json::json_type::array;
      const bool is_army = key == "white" || key == "black";
      const bool is_pieces = is_list && (is_army || (key == "board" && holds_triples(value)));
      concerning(fmt::format("{}:{}", source_, at), [&] {
        if (!seen.insert(key).second)
          throw InputError(fmt::format("\"{:.40}\" is given twice", key));
        if (key == "n") given.shape.n = read_integer(value);
        if (key == "kinds") given.shape.kinds = read_integer(value);
        if (key == "torus") given.shape.torus = value.get_bool();
        if (is_pieces)
          read_json_pieces(value, is_army ? std::optional<int>(key == "black") : std::nullopt,
                           given.pieces);
      });
      has_pieces |= is_pieces;
      if (is_pieces || key == "n" || key == "kinds" || key == "torus") continue;
      if (is_list) other_list = key;
      const bool answers =
          problem_.has_clues && key.starts_with("solution") && boards.size() > before;
      const bool is_name =
          value.raw_json_token().starts_with('"') && value.raw_json_token().size() < 16;
      if (!answers && !is_name) walk(value, depth + 1);
      rows_.finish();
    }
    if (has_pieces && seen.contains("white") && !other_list.empty()) {
      throw InputError(
          source_, line,
          fmt::format(R"(is "{:.40}" an army? For more than two, give "board" and "kinds")",
                      other_list));
    }
    for (TextBoard& grid : std::span(boards).subspan(before)) {
      if (given.shape.n != 0 && grid.shape.n != 0 && grid.shape.n != given.shape.n) {
        throw InputError(source_, grid.line, R"(this board is not of the size that "n" gives)");
      }
      grid.shape = {std::max(grid.shape.n, given.shape.n),
                    std::max(grid.shape.kinds, given.shape.kinds),
                    grid.shape.torus || given.shape.torus};
    }
    const bool armies = seen.contains("white");
    if (has_pieces && (armies != seen.contains("black") || armies == seen.contains("board")))
      fail_without_board(line);
    if (has_pieces) boards.push_back(std::move(given));
    if (depth == 0 && boards.size() == before) fail_without_board(line);
  }

  std::size_t line_at(const char* at) {
    if (at > counted_) line_ += std::count(std::exchange(counted_, at), at, '\n');
    return line_;
  }

  std::vector<TextBoard> boards;

 private:
  std::size_t line_of(json::value& value) { return line_at(value.raw_json_token().data()); }

  /// A quoted "♕" or "\u2655".
  static bool is_one_symbol(std::string_view token) {
    return token[1] == '\\' ? token.size() == 8 : token.size() < 6 && (token[1] & 0x80) != 0;
  }

  /// Whether "board" lists pieces, rather than the rows of a grid.
  static bool holds_triples(json::value& value) {
    json::array array = value;
    std::size_t numbers = 3;
    for (json::value first : array) {
      numbers = 0;
      if (first.type() != json::json_type::array) break;
      for (json::value item : first) numbers += item.type() == json::json_type::number ? 1 : 4;
      break;
    }
    array.reset().value();
    return numbers == 3;
  }

  [[noreturn]] void fail_without_board(std::size_t line) const {
    throw InputError(source_, line, R"(a board needs "white" and "black", or "board", or a grid)");
  }

  const Problem& problem_;
  const std::string& source_;
  const char* counted_;
  std::size_t line_;
  BoardReader rows_;
};

}  // namespace

bool begins_json(std::string_view line) {
  const std::size_t first = line.find_first_not_of("[ \t");
  if (line.starts_with('{')) return line.size() == 1 || CharSet("\"'")(trimmed(line.substr(1))[0]);
  if (first == 0 || first == std::string_view::npos) return first != 0 && !line.empty();
  const bool nested = line.find('[', 1) < first && line.find(',') != std::string_view::npos;
  const bool quoted_row =
      CharSet("\"'")(line[first]) &&
      line.find(line[first], first + 1) >
          first + (line.size() > first + 1 && line[first + 1] == '\xE2' ? 4 : 3);
  return line[first] == '{' || quoted_row || (nested && CharSet("0123456789\"'nN")(line[first]));
}

bool continues_json(std::string_view json, std::string_view line) {
  const std::string_view next = line.starts_with(',') ? trimmed(line.substr(1)) : line;
  if (next.empty() || CharSet("]}")(next[0])) return true;
  if (line[0] == ',') return CharSet("{[\"")(next[0]);
  return !CharSet("]}")(json.back()) &&
         (CharSet("{[\"'-0123456789")(line[0]) || line.starts_with("null"));
}

bool is_whole_json(const std::string& json) {
  simdjson::dom::parser parser;
  return parser.parse(json).error() == simdjson::SUCCESS;
}

std::vector<TextBoard> read_json_boards(Text text, std::size_t first_line, const Problem& problem) {
  std::string& content = text.content;
  if (content.find('"') == std::string::npos) std::ranges::replace(content, '\'', '"');  // Python's
  content.reserve(content.size() + simdjson::SIMDJSON_PADDING);
  JsonWalker walker(text, first_line, problem);
  try {
    json::parser parser;
    json::document_stream values = parser.iterate_many(content, content.size() + 1);
    for (json::document_reference value : values) {
      const std::size_t line = walker.line_at(value.current_location());
      value.type() == json::json_type::array ? walker.walk_array(value.get_array(), 0, line)
                                             : walker.walk_object(value.get_object(), 0, line);
    }
    if (values.truncated_bytes() > 0)
      throw simdjson::simdjson_error(simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
  } catch (const simdjson::simdjson_error& error) {
    throw InputError(text.source, walker.line_at(content.data()), error.what());
  }
  return std::move(walker.boards);
}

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

}  // namespace truce
