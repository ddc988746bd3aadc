#include "verifier/formats/cells.hpp"

#include <utility>

#include "support/text.hpp"

namespace truce {
namespace {

/// "12", "12." and "r12" are labelled by their last digit, so that a label is one cell.
std::string_view as_label(std::string_view text) {
  const std::string_view number = text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
  const bool is_label = !number.empty() && number.size() < 5 && kDigit(number.back()) &&
                        kDigit.all(number.substr(upper(number[0]) == 'R' ? 1 : 0));
  return is_label ? number.substr(number.size() - 1) : text;
}

/// The one square in a field, or 0. It may have `shading`.
char square_in(std::string_view field, char blank, std::string_view shading) {
  static constexpr CharSet kWrapping(" \t\"'[]");
  while (!field.empty() && kWrapping(field.front())) field.remove_prefix(1);
  while (!field.empty() && kWrapping(field.back())) field.remove_suffix(1);
  if (field.size() == 1) return field[0];
  if (field.empty() || field == "null" || field == "None" || field == "NaN") return blank;
  if (is_whole_decimal(field)) return field[0];
  const std::size_t queen = field.find_first_not_of(shading);
  if (queen == kNowhere) return field[0] == '_' ? '_' : '#';
  return queen == field.find_last_not_of(shading) ? field[queen] : '\0';
}

/// The squares of "W,,,B" or "W |###|   | B", where each has a field of its own.
std::optional<Cells> cells_in_fields(std::string_view text, char separator,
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
  if (cells.size() < (separator == '|' ? 2 : 3)) return std::nullopt;
  return Cells{.squares = cells, .groups = cells.size()};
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
std::optional<Cells> cells_in_boxes(std::string_view text) {
  const std::size_t left = text.find('|');
  std::string cells(trimmed(text.substr(0, left)));
  if (!text.ends_with('|') || cells.size() > 1) return std::nullopt;
  text.remove_prefix(left + 1);
  const std::size_t boxes = std::ranges::count(text, '|');
  const std::size_t width = text.find('|') + 1;
  if (boxes > 3 || text.size() != boxes * width || !CharSet("123456789 |").all(text)) return {};
  // "| 1 2 3 4 |" is a whole row of a small grid.
  if (boxes == 1 && width == 10 && CharSet("1234").count(text) == 4) return std::nullopt;
  for (; !text.empty(); text.remove_prefix(width)) {
    if (!read_box(text.substr(0, text.find('|')), boxes == 1 ? 9 : boxes, cells) ||
        text[width - 1] != '|')
      return {};
  }
  return Cells{.squares = cells, .groups = cells.size()};
}

/// "W . . B", as large boards are written, which needs no look at each gap.
std::optional<Cells> singly_spaced_cells(std::string_view text) {
  std::size_t at = 0;
  while (at + 1 < text.size() && !kSpacing(text[at]) && text[at + 1] == ' ') at += 2;
  if (at + 1 != text.size() || kSpacing(text[at])) return std::nullopt;
  Cells row{.squares = std::string((at / 2) + 1, ' '), .groups = (at / 2) + 1};
  for (std::size_t i = 0; i < row.groups; ++i) row.squares[i] = text[2 * i];
  return row;
}

}  // namespace

std::optional<Cells> cells_in_sheet_row(std::string_view text) {
  for (const char separator : {';', '\t', ','}) {
    auto row = text.find(separator) == kNowhere ? std::nullopt : cells_in_fields(text, separator);
    if (!row) continue;
    // A separator may end a row that marks its empty squares, or that holds every digit.
    std::string& cells = row->squares;
    const std::string_view full = cells.size() == 5 ? "1234 " : "123456789 ";
    if (cells.back() == ' ' && std::ranges::is_permutation(cells, full)) cells.pop_back();
    if (CharSet(".-_*").any(cells) || cells.find('0', 1) != kNowhere)
      cells = std::string(trimmed(cells));
    return row;
  }
  return std::nullopt;
}

std::optional<Cells> cells_between_bars(std::string_view text, bool sudoku) {
  const std::size_t bars = holds(text, "|") ? CharSet("|").count(text) : 0;
  if (bars == 0) return std::nullopt;
  if (auto row = sudoku ? cells_in_boxes(text) : std::nullopt) return row;
  const std::string_view shading = holds(text, "|   |") ? "#:/\\%*_X." : "#:/\\%*_X";
  return cells_in_fields(text, '|', sudoku || bars < 3 ? "" : shading);
}

Cells cells_in_groups(std::string_view text, bool shortens_labels) {
  if (auto spaced = singly_spaced_cells(text)) return std::move(*spaced);
  Cells row;
  std::size_t size = 0;
  std::size_t narrowest = kNowhere;
  std::string last_digits;
  const char* end = text.data();
  for (std::string_view group; !(group = next_token(text)).empty(); ++row.groups) {
    const std::string_view gap(std::exchange(end, group.end()), group.begin());
    const bool is_last = text.size() < 4 && kSpacing.all(text);
    const bool at_edge = (row.groups == 0) != is_last;
    if (is_whole_decimal(group)) group = group.substr(0, 1);
    if (at_edge && shortens_labels) group = as_label(group);
    if (row.groups > 0) narrowest = std::min(narrowest, gap.size());
    const bool apart = group.size() > 2 || gap.size() > narrowest + 1 || CharSet("|").any(gap);
    if (apart && row.part == 0 && row.squares.size() > 2) row.part = row.squares.size();
    for (const char c : group) row.squares += c;
    if (kDigit(group.back())) last_digits += group.back();
    if (at_edge && group.size() == 1) continue;  // it may be a label
    row.even &= size == 0 || size == group.size();
    size = group.size();
  }
  if (row.groups > 9 && last_digits.size() == row.groups && counts(last_digits))
    row.squares = last_digits;
  return row;
}

bool is_whole_decimal(std::string_view text) {
  if (text.size() < 3 || !kDigit(text[0]) || !CharSet(".,")(text[1]) || text[2] != '0')
    return false;
  if (text.ends_with("e+00") || text.ends_with("E+00")) text.remove_suffix(4);
  return CharSet("0").all(text.substr(2));
}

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
  std::size_t start = 0;
  while (start < text.size() && kSpacing(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !kSpacing(text[end])) ++end;
  return std::exchange(text, text.substr(end)).substr(start, end - start);
}

}  // namespace truce
