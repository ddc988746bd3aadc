#include "verifier/formats/json_boards.hpp"

#include <fmt/format.h>

#include <map>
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

/// Whether an item of an array is more than one square, such as 5, null, "" or "♕".
bool is_compound(std::string_view token) {
  if (!token.starts_with('"') || token.size() <= 3) return token == "{" || token == "[";
  if (token[1] == '\\') return token.size() > 8;
  return token.size() > 5 || !CharSet("\xC2\xE2")(token[1]);
}

/// Whether "board" lists pieces, rather than the rows of a grid.
bool holds_triples(json::array& array) {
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

/// Reads lists of pieces itself, and hands strings and arrays of squares on as lines of text.
class JsonWalker {
 public:
  JsonWalker(const Text& text, std::size_t first_line, const Problem& problem)
      : problem_(problem),
        source_(text.source),
        counted_(text.content.data()),
        line_(first_line),
        rows_(source_, problem, [this](TextBoard board) { boards_.push_back(std::move(board)); }) {}

  std::vector<TextBoard> read(json::document_stream values) {
    for (json::document_reference value : values) {
      const std::size_t line = line_at(value.current_location());
      if (value.type() == json::json_type::array) {
        walk_array(value.get_array(), 0, line);
      } else {
        walk_object(value.get_object(), 0, line);
      }
    }
    if (values.truncated_bytes() > 0) throw InputError(source_, line_, "this JSON is cut off");
    return std::move(boards_);
  }

  std::size_t line() const { return line_; }

 private:
  std::size_t line_at(const char* at) {
    if (at > counted_) line_ += std::count(std::exchange(counted_, at), at, '\n');
    return line_;
  }

  void walk(json::value value, int depth) {
    const std::size_t line = line_at(value.raw_json_token().begin());
    const json::json_type type = value.type();
    if (depth > 32) throw InputError(source_, line, "this JSON is nested too deeply");
    if (type == json::json_type::string) rows_.push_text(value, line);
    if (type == json::json_type::object) walk_object(value, depth, line);
    if (type == json::json_type::array) walk_array(value, depth, line);
  }

  /// An array holds the squares of one row, or else rows, grids or objects.
  void walk_array(json::array array, int depth, std::size_t line) {
    const std::size_t before = boards_.size();
    std::string row;
    std::size_t without_board = 0;
    bool nested = false;
    for (json::value item : array) {
      const std::string_view token = trimmed(item.raw_json_token());
      if (!is_compound(token)) {
        (row += row.empty() ? '[' : ',') += token.starts_with('"') ? std::string_view(item) : token;
        continue;
      }
      if (!std::exchange(nested, true)) rows_.finish();
      const std::size_t found = boards_.size();
      walk(item, depth + 1);
      if (token == "{" && boards_.size() == found) without_board = line_;
    }
    if (!row.empty()) rows_.push_text(row + ']', line);
    if (nested || depth == 0) rows_.finish();
    if (without_board != 0 && (boards_.size() > before || depth == 0)) refuse(without_board);
  }

  /// Takes a member that belongs to a board of pieces and returns true, or else looks inside it.
  bool read_member(std::string_view key, json::value value, int depth, TextBoard& board) {
    const auto strictly = [&](auto read) {
      concerning(fmt::format("{}:{}", source_, line_), read);
      return true;
    };
    if (key == "n") return strictly([&] { board.shape.n = read_integer(value); });
    if (key == "kinds") return strictly([&] { board.shape.kinds = read_integer(value); });
    if (key == "torus") return strictly([&] { board.shape.torus = value.get_bool(); });
    const std::string_view token = value.raw_json_token();
    if (token.starts_with('[')) {
      json::array list = value;
      if (key == "white" || key == "black")
        return strictly([&] { read_json_pieces(list, key == "black", board.pieces); });
      if (key == "board" && holds_triples(list))
        return strictly([&] { read_json_pieces(list, std::nullopt, board.pieces); });
      walk_array(list, depth + 1, line_);
    } else if (token.starts_with('{') || token.size() >= 16) {  // a shorter string is a name
      walk(value, depth + 1);
    }
    rows_.finish();
    return false;
  }

  void walk_object(json::object object, int depth, std::size_t line) {
    const std::size_t before = boards_.size();
    TextBoard own{.problem = &problem_, .line = line};
    std::map<std::string, bool, std::less<>> is_own;
    std::string other_list;
    for (json::field field : object) {
      std::string key{std::string_view(field.unescaped_key())};
      for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      const std::string_view token = field.value().raw_json_token();
      const std::size_t at = line_at(token.begin());
      if (is_own.contains(key))
        throw InputError(source_, at, fmt::format("\"{:.40}\" is given twice", key));
      const bool is_answer =
          problem_.has_clues && key.starts_with("solution") && boards_.size() > before;
      if (is_answer || key == "output" || key == "detail") continue;  // those are a trial's log
      is_own[key] = read_member(key, field.value(), depth, own);
      if (!is_own[key] && token.starts_with('[')) other_list = key;
    }
    for (TextBoard& grid : std::span(boards_).subspan(before)) apply(own.shape, grid);
    if (is_own["white"] && !other_list.empty()) {
      throw InputError(
          source_, line,
          fmt::format(R"(is "{:.40}" an army? For more than two, give "board" and "kinds")",
                      other_list));
    }
    if (is_own["white"] != is_own["black"] || (is_own["white"] && is_own["board"])) refuse(line);
    if (is_own["white"] || is_own["board"]) boards_.push_back(std::move(own));
    if (depth == 0 && boards_.size() == before) refuse(line);
  }

  /// What an object says of the shape holds for the grids inside it.
  void apply(const Shape& stated, TextBoard& grid) const {
    Shape& shape = grid.shape;
    if (stated.n != 0 && shape.n != 0 && shape.n != stated.n) {
      throw InputError(source_, grid.line, R"(this board is not of the size that "n" gives)");
    }
    shape = {std::max(shape.n, stated.n), std::max(shape.kinds, stated.kinds),
             shape.torus || stated.torus};
  }

  [[noreturn]] void refuse(std::size_t line) const {
    throw InputError(source_, line, R"(a board needs "white" and "black", or "board", or a grid)");
  }

  const Problem& problem_;
  const std::string& source_;
  const char* counted_;  ///< the text up to here is in `line_`
  std::size_t line_;
  std::vector<TextBoard> boards_;
  BoardReader rows_;
};

}  // namespace

bool begins_json(std::string_view line) {
  if (line.starts_with('{')) return line.size() == 1 || CharSet("\"'")(trimmed(line.substr(1))[0]);
  const std::size_t first = line.find_first_not_of("[ \t");
  if (!line.starts_with('[') || first == kNowhere) return line.starts_with('[');
  const bool nested = line.find('[', 1) < first && holds(line, ",");
  if (!CharSet("\"'")(line[first]))
    return line[first] == '{' || (nested && CharSet("0123456789nN")(line[first]));
  const std::string_view rest = line.substr(first + 1);
  return nested || is_compound('"' + std::string(rest.substr(0, rest.find(line[first]))) + '"');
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
  // Objects with commas between them are an array without its brackets.
  if (content.starts_with('{') && holds(content, "},") && is_whole_json('[' + content + ']'))
    content = '[' + content + ']';
  content.reserve(content.size() + simdjson::SIMDJSON_PADDING);
  JsonWalker walker(text, first_line, problem);
  try {
    json::parser parser;
    return walker.read(parser.iterate_many(content, content.size() + 1));
  } catch (const simdjson::simdjson_error& error) {
    throw InputError(text.source, walker.line(), error.what());
  }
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
