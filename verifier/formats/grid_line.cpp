#include "verifier/formats/grid_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <optional>

#include "support/text.hpp"
#include "verifier/formats/fields.hpp"

namespace truce {
namespace {

using Kind = GridLine::Kind;
constexpr auto kNowhere = std::string_view::npos;

bool is_letter(char c) { return upper(c) >= 'A' && upper(c) <= 'Z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_square(char c) { return is_empty_square(c) || is_letter(c) || is_digit(c); }
bool is_spacing(char c) {
  return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '[' || c == ']';
}

/// "3." or "2024-01-02", which would pass for rows of numbered armies.
bool is_number_or_date(std::string_view cells) {
  if (cells.size() > 10) return false;
  std::string form(cells);
  std::ranges::replace_if(form, is_digit, '9');
  return form == "9." || form == "99." || form == "9999-99-99" || form == "99.99.9999";
}

char ascii_for(char32_t c) {
  const auto among = [&](std::u32string_view set) { return set.find(c) != kNowhere; };
  if (c < 0x80) return static_cast<char>(c);
  if (among(U"♕♔○")) return 'W';
  if (among(U"♛♚●")) return 'B';
  if (among(U"·∙⋅•□")) return '.';
  if (among(U"–—−")) return '-';
  if (among(U"│┃║")) return '|';
  if (among(U"\u00A0\u2002\u2003\u2009\u3000\uFE0E\uFE0F\uFEFF")) return ' ';
  return c >= U'─' && c <= U'╿' ? '+' : '?';
}

std::string to_ascii(std::string_view line) {
  if (std::ranges::none_of(line, [](unsigned char c) { return c >= 0x80; })) {
    return std::string(line);
  }
  std::string ascii;
  for (const char32_t c : boost::locale::conv::utf_to_utf<char32_t>(line.begin(), line.end())) {
    ascii += ascii_for(c);
  }
  return ascii;
}

/// Three different letters in a row, which no row of a nearly valid board has.
bool has_word(std::string_view text) {
  for (std::size_t i = 2; i < text.size(); ++i) {
    const char a = upper(text[i - 2]);
    const char b = upper(text[i - 1]);
    const char c = upper(text[i]);
    if (a != b && b != c && a != c && is_letter(a) && is_letter(b) && is_letter(c)) return true;
  }
  return false;
}

/// A valid row holds one army, so a row is mostly empty squares and one symbol.
Kind classify(std::string_view cells) {
  std::array<std::size_t, 128> counts{};
  for (const char c : cells) ++counts[upper(c)];
  const auto take = [&](char c) { return std::exchange(counts[c], 0); };
  if (counts['-'] == cells.size() || counts['_'] == cells.size()) return Kind::dashes;

  const std::size_t dots = take('.') + take('-') + take('_');
  const std::size_t zeros = take('0');
  const std::size_t queens = take('W') + take('B');
  std::size_t commonest = 0;
  for (char c = '1'; c <= 'Z'; ++c) {
    if (is_square(c)) commonest = std::max(commonest, counts[c]);
  }
  const std::size_t expected = dots + zeros + queens + commonest;

  if (dots > 0 && !is_number_or_date(cells) && expected * 5 > cells.size() * 3 &&
      !has_word(cells)) {
    return Kind::row;
  }
  if (dots == 0 && expected == cells.size()) return Kind::solid;
  return std::ranges::all_of(cells, is_square) ? Kind::word : Kind::remark;
}

/// Squares that are either all spaced or all joined.
GridLine parse_squares(std::string_view text) {
  GridLine line;
  std::size_t narrowest = kNowhere;
  std::size_t widest = 0;
  std::size_t gap = 0;
  for (const char c : text) {
    if (is_spacing(c)) {
      ++gap;
      continue;
    }
    if (!line.cells.empty()) {
      narrowest = std::min(narrowest, gap);
      widest = std::max(widest, gap);
    }
    gap = 0;
    line.cells += c;
  }
  if (line.cells.empty()) return line;

  line.kind = classify(line.cells);
  const bool uneven = widest > 0 && (narrowest == 0 || widest > narrowest + 1);
  if (const auto stray = std::ranges::find_if_not(line.cells, is_square);
      stray != line.cells.end() && *stray != '|') {
    line.damage = fmt::format("square {} of this row is neither a queen nor '.', '-' or '_'",
                              stray - line.cells.begin() + 1);
  } else if (uneven || stray != line.cells.end()) {
    line.damage = "uneven spacing, or boards side by side: put each board under the last";
  }
  if (line.kind != Kind::row && !line.damage.empty()) line.kind = Kind::remark;
  return line;
}

/// The squares of "W | . |   | B", where a bar follows each and a space is an empty square.
std::optional<std::string> barred_squares(std::string_view text) {
  if (text.find('|') == kNowhere || text.find("||") != kNowhere) return std::nullopt;
  return cells_in_fields(text, '|', '.');
}

/// The squares of "W,,,W", where nothing marks an empty one. A separator may end any other row.
std::optional<std::string> sheet_squares(std::string_view text) {
  if (text.find_first_of(".-_0|") != kNowhere) return std::nullopt;
  auto squares = cells_in_sheet_row(text, '_');
  const bool is_row = squares && squares->size() >= 3 && squares->find('_') < squares->size() - 1;
  return is_row ? squares : std::nullopt;
}

bool is_frame_edge(std::string_view text) {
  return text.find_first_not_of("+-=|:*~` \t") == kNowhere &&
         (text.find_first_of("+=*~`") != kNowhere || text.find("-|-") != kNowhere);
}

}  // namespace

GridLine parse_grid_line(std::string_view line) {
  const std::string ascii = to_ascii(line);
  std::string_view text = trimmed(ascii);
  if (text == "#" || text.starts_with("# ") || text.starts_with("//")) return {Kind::remark};
  if (const auto squares = sheet_squares(ascii)) {
    GridLine row = parse_squares(*squares);
    if (row.kind == Kind::dashes) row.kind = Kind::blanks;
    return row;
  }
  if (is_frame_edge(text)) return {Kind::gap, parse_squares(text).cells};

  // Outside a frame there may be a row's number on the left, and a remark on the right.
  const std::size_t left = text.find('|');
  const std::size_t right = text.rfind('|');
  if (left != right && std::ranges::all_of(trimmed(text.substr(0, left)), is_digit)) {
    const GridLine beside = parse_squares(text.substr(right + 1));
    if (beside.kind != Kind::row || beside.cells.size() < 3) {
      text = text.substr(left + 1, right - left - 1);
    }
  }
  return parse_squares(barred_squares(text).value_or(std::string(text)));
}

}  // namespace truce
