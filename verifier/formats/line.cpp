#include "verifier/formats/line.hpp"

#include <boost/locale/utf.hpp>
#include <optional>

#include "support/text.hpp"
#include "verifier/formats/sudoku_line.hpp"

namespace truce {
namespace {

using Kind = Line::Kind;
constexpr auto kNowhere = std::string_view::npos;
constexpr CharSet kWrapping(" \t\"'[]");

bool holds(std::string_view text, std::string_view part) { return text.find(part) != kNowhere; }
bool is_uniform(std::string_view text) { return text.find_first_not_of(text[0]) == kNowhere; }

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

/// "12", "12." and "r12" are labelled by their last digit, so that a label is one cell.
std::string_view as_label(std::string_view text) {
  const std::string_view number = text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
  const bool is_label = !number.empty() && number.size() < 5 && kDigit(number.back()) &&
                        kDigit.all(number.substr(upper(number[0]) == 'R' ? 1 : 0));
  return is_label ? number.substr(number.size() - 1) : text;
}

/// Cuts off a remark that stands to the right of a frame, or beyond a wide gap.
std::string_view without_aside(std::string_view text, bool sudoku) {
  const bool framed = text.find('|') < 6 && !kMark.any(trimmed(text.substr(0, text.find('|'))));
  const std::size_t end = framed ? text.rfind('|') : text.find("  ", 4);
  if (end == kNowhere) return text;
  const std::string_view row = text.substr(0, end + 1);
  const std::string_view aside = text.substr(end + 1);
  if (row.size() - kSpacing.count(row) < 3 && !(framed && row.size() > 6)) return text;
  if (has_word(row) || holds(aside, "..") || holds(aside, ". .")) return text;
  const bool numbers = !sudoku && is_numeric(aside) && !is_numeric(row) && !holds(row, "  .");
  return numbers || has_word(aside) || aside.find_first_of("=(<") != kNowhere ? row : text;
}

/// The one square in a field, or 0. It may have `shading`, or be a spreadsheet's "5.0".
char square_in(std::string_view field, char blank, std::string_view shading) {
  while (!field.empty() && kWrapping(field.front())) field.remove_prefix(1);
  while (!field.empty() && kWrapping(field.back())) field.remove_suffix(1);
  if (field.size() == 1) return field[0];
  if (field.empty() || field == "null" || field == "None" || field == "NaN") return blank;
  if (kDigit(field[0]) && (field.substr(1) == ".0" || field.substr(1) == ",0")) return field[0];
  const std::size_t queen = field.find_first_not_of(shading);
  if (queen == kNowhere) return field[0] == '_' ? '_' : '#';
  return queen == field.find_last_not_of(shading) ? field[queen] : '\0';
}

/// The squares of "W,,,B" or "W |###|   | B", where each has a field of its own.
std::optional<std::string> squares_in_fields(std::string_view text, char separator,
                                             std::string_view shading = "") {
  std::string cells;
  for (std::size_t from = 0, end = 0; end != kNowhere; from = end + 1) {
    end = text.find(separator, from);
    std::string_view field = text.substr(from, end - from);
    if (separator == '|' && field.empty()) continue;
    if (from == 0) field = as_label(trimmed(field));
    cells += square_in(field, separator == '|' ? '~' : ' ', shading);
    if (cells.back() == '\0') return std::nullopt;
  }
  return cells.size() >= (separator == '|' ? 2 : 3) ? std::optional(cells) : std::nullopt;
}

std::optional<std::string> squares_in_sheet_row(std::string_view text) {
  for (const char separator : {';', '\t', ','}) {
    if (text.find(separator) == kNowhere) continue;
    auto cells = squares_in_fields(text, separator);
    if (!cells) continue;
    // A separator may end a row that marks its empty squares, or that holds every digit.
    if (CharSet(".-_*").any(*cells) || cells->find('0', 1) != kNowhere)
      return std::string(trimmed(*cells));
    const std::string_view full = cells->size() == 5 ? "1234 " : "123456789 ";
    if (cells->back() == ' ' && std::ranges::is_permutation(*cells, full)) cells->pop_back();
    return cells;
  }
  return std::nullopt;
}

/// Appends a Sudoku box's digits, which stand evenly spaced, with spaces for blanks.
bool read_box(std::string_view box, std::size_t side, std::string& cells) {
  for (const std::size_t step : {3, 2, 1}) {
    const std::size_t spare = box.size() - (step * (side - 1)) - 1;
    if (spare > 2 || (step == 1 && spare == 1)) continue;
    for (std::size_t pad = spare / 2; pad <= (spare + 1) / 2; ++pad) {
      std::string digits;
      for (std::size_t i = 0; i < side; ++i) digits += box[pad + (i * step)];
      if (kDigit.count(digits) != kDigit.count(box)) continue;
      std::ranges::replace_copy(digits, std::back_inserter(cells), ' ', '~');
      return true;
    }
  }
  return false;
}

/// The cells of "|53 | 7 |   |", with any label before the frame.
std::optional<std::string> squares_in_boxes(std::string_view text) {
  const std::size_t left = text.find('|');
  std::string cells(trimmed(text.substr(0, left)));
  if (!text.ends_with('|') || cells.size() > 1) return std::nullopt;
  text.remove_prefix(left + 1);
  const std::size_t boxes = std::ranges::count(text, '|');
  const std::size_t width = text.find('|') + 1;
  if (boxes > 3 || text.size() != boxes * width || !CharSet("123456789 |").all(text)) return {};
  if (boxes == 1 && width == 10 && CharSet("1234").count(text) == 4) return std::nullopt;
  for (; !text.empty(); text.remove_prefix(width)) {
    if (text[width - 1] != '|' ||
        !read_box(text.substr(0, width - 1), boxes == 1 ? 9 : boxes, cells))
      return std::nullopt;
  }
  return cells;
}

/// What is known of a line's text, once its cells are read.
struct Traits {
  bool numeric = false;
  bool words = false;
  bool even = true;  ///< its groups of cells are of one size, apart from labels
  std::size_t groups = 0;
};

/// Reads squares that are joined, spaced or in groups.
void read_groups(std::string_view text, bool shortens_labels, Line& line, Traits& traits) {
  std::size_t size = 0;
  std::size_t narrowest = kNowhere;
  std::string last_digits;
  const char* end = text.data();
  for (std::string_view group; !(group = next_token(text)).empty(); ++traits.groups) {
    const std::string_view gap(std::exchange(end, group.end()), group.begin());
    const bool at_edge = line.cells.empty() != kSpacing.all(text);
    if (kDigit(group[0]) && group.substr(1) == ".0") group.remove_suffix(2);
    if (at_edge && shortens_labels) group = as_label(group);
    if (!line.cells.empty()) narrowest = std::min(narrowest, gap.size());
    const bool breaks = group.size() > 2 || gap.size() > narrowest + 1 || holds(gap, "|");
    if (line.part == 0 && line.cells.size() > 2 && breaks && !traits.words)
      line.part = line.cells.size();
    line.cells += group;
    last_digits += group.back();
    if (at_edge && group.size() == 1) continue;  // it may be a label
    traits.even &= size == 0 || size == group.size();
    size = group.size();
  }
  if (traits.groups > 9 && counts(last_digits)) line.cells = last_digits;
}

/// Whether digits are written as no number, time or pair of coordinates is: "0100" or "1 0 0 0".
bool is_no_number(const Line& line, const Traits& is) {
  const bool spaced = is.groups == 0 || is.groups > 3 || (is.groups == 2 && line.cells.size() > 4);
  return (spaced || line.cells[0] == '0') && !CharSet(".:(-").any(line.text);
}

Kind classify_sudoku(const Line& line, const Traits& is) {
  const std::size_t width = line.cells.size();
  const std::size_t cells = kSudokuCell.count(line.cells);
  if (cells >= 40 && cells * 2 > width) return Kind::row;
  for (std::string_view rest = line.text; is.words && !rest.empty();) {
    const std::string_view row = next_token(rest);
    if (row.size() == 9 && kSudokuCell.all(row) && CharSet("0.").count(row) > 2) return Kind::row;
  }
  if (is.words) return Kind::remark;
  if (is.numeric && !is.even) {
    const bool is_table = is.groups < 9 && (width < 15 || CharSet("56789").any(line.cells));
    return is_table ? Kind::remark : Kind::row;
  }
  if (is.numeric) {
    const bool small = (width == 4 || width == 5) && CharSet("01234").all(line.cells) &&
                       (is_no_number(line, is) ||
                        std::ranges::is_permutation(line.cells, std::string_view("1234")));
    return small || width == 9 || width > 12 || (width == 10 && is_no_number(line, is))
               ? Kind::row
               : Kind::maybe;
  }
  const bool mostly_cells =
      cells == width && is.even ? cells >= 4 : cells >= 8 && cells * 2 > width;
  return mostly_cells && kDigit.any(line.cells) ? Kind::row : Kind::maybe;
}

Kind classify_queens(const Line& line, const Traits& is) {
  static constexpr CharSet kQueen("WBQ");
  const std::string_view cells = line.cells;
  if (is.numeric && !is.even) return Kind::remark;
  if (is.numeric) {
    const bool mostly_empty = cells.size() > 3 && CharSet("0").count(cells) * 2 > cells.size();
    return mostly_empty && is_no_number(line, is) ? Kind::row : Kind::maybe;
  }
  if (kMark.all(cells)) return cells.size() == 2 ? Kind::row : Kind::maybe;
  const auto is_square = [](char c) { return kMark(c) || kDigit(c) || is_letter(c); };
  const bool is_sound =
      !is.words && is.even && kMark.any(cells) && std::ranges::all_of(cells, is_square);
  if (is_sound || cells == "Q" || cells == "q") return Kind::row;

  // Rows that cannot be read: a queen among dots or bars, with whatever else.
  for (const char* queen : {"..W", "..B", "..Q", "W..", "B..", "Q.."}) {
    if (holds(cells, queen)) return Kind::row;
  }
  if (is.words || holds(cells, "=")) return Kind::remark;
  return kQueen.any(cells) && (kMark.count(cells) > 2 || holds(line.text, "|")) ? Kind::row
                                                                                : Kind::maybe;
}

}  // namespace

bool has_word(std::string_view text) {
  for (std::size_t i = 2; i < text.size(); ++i) {
    if (!is_letter(text[i])) continue;
    const auto [a, b, c] = std::array{upper(text[i - 2]), upper(text[i - 1]), upper(text[i])};
    if (a != b && b != c && a != c && is_letter(a) && is_letter(b)) return true;
  }
  return false;
}

bool counts(std::string_view labels) {
  const auto in_order = [&](int step) {
    const auto breaks = [&](char a, char b) {
      if (kDigit(a) && kDigit(b)) return (b - a - step) % 10 != 0;
      return !is_letter(a) || !is_letter(b) || b - a != step;
    };
    return std::ranges::adjacent_find(labels, breaks) == labels.end();
  };
  return labels.size() >= 3 && (in_order(1) || in_order(-1));
}

std::string_view next_token(std::string_view& text) {
  const char* const start = std::ranges::find_if_not(text, std::cref(kSpacing));
  const char* const end = std::find_if(start, text.end(), std::cref(kSpacing));
  text = {end, text.end()};
  return {start, end};
}

Line parse_line(std::string_view raw, bool sudoku) {
  Line line{.kind = Kind::remark, .text = to_ascii(raw)};
  const std::string_view text = without_aside(trimmed(line.text), sudoku);
  const bool comment = text.starts_with('#') && (sudoku || text.rfind('#') == 0);
  if (text.starts_with("//") || (sudoku && comment)) return line;

  auto fields = squares_in_sheet_row(line.text);
  if (!fields && is_rule(text)) return {};
  if (!fields && holds(text, "|")) {
    const std::string_view shading = holds(text, "|   |") ? "#:/\\%*_." : "#:/\\%*_";
    if (sudoku) fields = squares_in_boxes(text);
    if (!fields)
      fields = squares_in_fields(text, '|', sudoku || CharSet("|").count(text) < 3 ? "" : shading);
  }
  Traits traits{.numeric = is_numeric(text), .words = !fields && has_word(text)};
  if (fields) line.cells = std::move(*fields);
  if (!fields) read_groups(text, !sudoku && !traits.numeric, line, traits);
  if (sudoku) std::erase_if(line.cells, CharSet("+#"));
  if (line.cells.empty()) return {};

  const std::string_view cells = line.cells;
  traits.numeric &= cells.find_first_of(" ~") == kNowhere;
  if (!comment) line.kind = sudoku ? classify_sudoku(line, traits) : classify_queens(line, traits);
  if (kMark(cells[0]) && cells[0] != '.' && is_uniform(cells)) line.kind = Kind::filler;
  const bool corner = CharSet(" ~")(cells[0]) && !(sudoku && is_sudoku_side(cells.size()));
  if (counts(cells.substr(corner ? 1 : 0))) line.kind = Kind::labels;
  // Only a Sudoku's row may count, and only an evenly spaced word with marks may be a row.
  if (line.kind == Kind::labels && !(sudoku && kDigit.all(cells) && cells.size() <= 10))
    line.cells.clear();
  if (line.kind == Kind::remark && !(traits.even && kMark.any(cells))) line.cells.clear();
  return line;
}

}  // namespace truce
