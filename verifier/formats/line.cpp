#include "verifier/formats/line.hpp"

#include <boost/locale/utf.hpp>

#include "support/text.hpp"
#include "verifier/formats/sudoku_line.hpp"

namespace truce {
namespace {

using Kind = Line::Kind;

char ascii_for(char32_t c) {
  constexpr std::array<std::pair<std::u32string_view, char>, 8> kLookAlikes = {
      {{U"♕♔○⚪", 'W'},
       {U"♛♚●⚫", 'B'},
       {U"·∙⋅◦□▫◻⬜", '.'},
       {U"•■▪◼⬛", '*'},
       {U"░▒▓█", '#'},
       {U"–—−", '-'},
       {U"│┃║┆┊", '|'},
       {U"\u00A0\u2002\u2003\u2009\u202F\u3000\uFEFF", ' '}}};
  if (c < 0x80) return static_cast<char>(c);
  for (const auto& [set, ascii] : kLookAlikes) {
    if (set.find(c) != kNowhere) return ascii;
  }
  return c >= U'─' && c <= U'╿' ? '+' : '?';
}

std::string to_ascii(std::string_view raw) {
  if (std::ranges::none_of(raw, [](unsigned char c) { return c >= 0x80; })) return std::string(raw);
  std::string ascii;
  for (const char* at = raw.begin(); at != raw.end();) {
    const char32_t c = boost::locale::utf::utf_traits<char>::decode(at, raw.end());
    if (c != U'\uFE0E' && c != U'\uFE0F') ascii += ascii_for(c);  // those only choose a style
  }
  return ascii;
}

bool is_rule(std::string_view text) {
  static constexpr CharSet kDrawing("+=`-|:*~#_.'/\\! \t");
  if (text.empty() || !kDrawing.all(text)) return text.empty();
  const bool has_corners = holds(text, "---") && !CharSet("-|")(text[0]) && text[0] == text.back();
  return has_corners || text.find_first_of("+=`/\\") != kNowhere || holds(text, ":-");
}

/// Whole numbers, decimals, dates and coordinates: every dot or dash in them is beside a digit.
bool is_numeric(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool point = text[i] == '.' && i > 0 && kDigit(text[i - 1]);
    const bool minus = text[i] == '-' && i + 1 < text.size() && kDigit(text[i + 1]);
    if (!kDigit(text[i]) && !kSpacing(text[i]) && !point && !minus) return false;
  }
  return kDigit.any(text);
}

/// Cuts off a remark that stands to the right of a frame, or beyond a wide gap.
std::string_view without_aside(std::string_view text, bool sudoku) {
  const bool framed = text.find('|') < 6 && !kMark.any(trimmed(text.substr(0, text.find('|'))));
  std::size_t end = framed ? text.rfind('|') : 4;
  while (!framed && end + 1 < text.size() && (text[end + 1] != ' ' || text[end] != ' ')) ++end;
  if (end + 1 >= text.size()) return text;
  const std::string_view row = text.substr(0, end + 1);
  const std::string_view aside = text.substr(end + 1);
  if (row.size() - kSpacing.count(row) < 3 && (!framed || row.size() <= 6)) return text;
  if (has_word(row) || holds(aside, "..") || holds(aside, ". .")) return text;
  const bool numbers = !sudoku && is_numeric(aside) && !is_numeric(row) && !holds(row, "  .");
  return numbers || has_word(aside) || aside.find_first_of("=(<") != kNowhere ? row : text;
}

/// The header of a spreadsheet has an empty corner.
bool is_labels(std::string_view cells, bool sudoku) {
  const bool corner = CharSet(" ~")(cells[0]) && !(sudoku && is_sudoku_side(cells.size()));
  return counts(cells.substr(corner ? 1 : 0));
}

bool is_one_mark(std::string_view cells) {
  return kMark(cells[0]) && cells[0] != '.' && cells.find_first_not_of(cells[0]) == kNowhere;
}

/// Whether digits are written as no number, time or coordinates are: "0100" or "1 0 0 0".
bool is_no_number(const Cells& row, std::string_view text) {
  const bool labelled = row.groups == 2 && row.squares.size() > 4;
  return (row.groups > 3 || labelled || row.squares[0] == '0') && !CharSet(".:(-").any(text);
}

Kind classify_numbers(const Cells& row, std::string_view text, bool sudoku) {
  const std::string_view digits = row.squares;
  const std::size_t width = digits.size();
  const bool to_four = CharSet("01234").all(digits);
  if (!row.even) {
    const bool is_puzzle = sudoku && (row.groups >= 9 || width >= (to_four ? 15 : 40));
    return is_puzzle ? Kind::row : Kind::remark;
  }
  if (sudoku && (width == 9 || width > 12)) return Kind::row;
  if (sudoku && width == 4 && std::ranges::is_permutation(digits, std::string_view("1234")))
    return Kind::row;
  const bool fits = sudoku ? width == 10 || (to_four && (width == 4 || width == 5))
                           : width > 3 && CharSet("0").count(digits) * 2 > width;
  return fits && is_no_number(row, text) ? Kind::row : Kind::maybe;
}

Kind classify_sudoku(const Cells& row, std::string_view text, bool words) {
  const std::size_t width = row.squares.size();
  const std::size_t cells = kSudokuCell.count(row.squares);
  const std::size_t without_words = cells == width && row.even ? 4 : 8;
  const std::size_t enough = words ? 40 : without_words;
  if (cells >= enough && cells * 2 > width && kDigit.any(text)) return Kind::row;
  while (words && !text.empty()) {
    const std::string_view token = next_token(text);
    if (token.size() == 9 && kSudokuCell.all(token) && CharSet("0.").count(token) > 2)
      return Kind::row;
  }
  return words ? Kind::remark : Kind::maybe;
}

Kind classify_queens(const Cells& row, std::string_view text, bool words) {
  const std::string_view cells = row.squares;
  if (kMark.all(cells)) return cells.size() == 2 ? Kind::row : Kind::maybe;
  const auto is_square = [](char c) { return kMark(c) || kDigit(c) || is_letter(c); };
  const bool sound =
      !words && row.even && kMark.any(cells) && std::ranges::all_of(cells, is_square);
  if (sound || cells == "Q" || cells == "q") return Kind::row;

  // Rows that cannot be read: a queen among dots or bars, with whatever else.
  for (const char* queen : {"..W", "..B", "..Q", "W..", "B..", "Q.."}) {
    if (holds(cells, queen)) return Kind::row;
  }
  if (words || holds(cells, "=")) return Kind::remark;
  const bool drawn = kMark.count(cells) > 2 || holds(text, "|");
  return drawn && CharSet("WBQ").any(cells) ? Kind::row : Kind::maybe;
}

}  // namespace

Line parse_line(std::string_view raw, bool sudoku) {
  Line line{.kind = Kind::remark, .text = to_ascii(raw)};
  const std::string_view text = without_aside(trimmed(line.text), sudoku);
  if (text.starts_with("//") || (sudoku && text.starts_with('#'))) return line;

  std::optional<Cells> fields = cells_in_sheet_row(line.text);
  if (!fields && is_rule(text)) return {};
  if (!fields) fields = cells_between_bars(text, sudoku);
  const bool words = !fields && has_word(text);
  const bool numeric = is_numeric(text);
  const bool shortens_labels = !sudoku && (!numeric || text.size() > 12);
  Cells row = fields ? std::move(*fields) : cells_in_groups(text, shortens_labels);
  if (sudoku) std::erase_if(row.squares, CharSet("+#"));
  const std::string_view cells = row.squares;
  if (cells.empty()) return {};

  if (is_labels(cells, sudoku)) {
    line.kind = Kind::labels;
    if (!sudoku || !kDigit.all(cells) || cells.size() > 10) return line;  // it is no row
  } else if (is_one_mark(cells)) {
    line.kind = Kind::filler;
  } else if (numeric && !CharSet(" ~").any(cells)) {
    line.kind = classify_numbers(row, text, sudoku);
  } else if (text.rfind('#') != 0) {  // a comment, unless there are other shaded squares
    line.kind = (sudoku ? classify_sudoku : classify_queens)(row, text, words);
  }
  if (line.kind == Kind::remark && !(row.even && kMark.any(cells))) return line;
  line.cells = std::move(row.squares);
  line.part = words ? 0 : row.part;
  return line;
}

}  // namespace truce
