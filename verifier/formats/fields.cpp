#include "verifier/formats/fields.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <utility>

namespace truce {

std::optional<std::string> cells_in_fields(std::string_view line, char separator, char blank) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  constexpr std::string_view kWrapping = " \t\"'[]";
  std::string cells(1, blank);
  bool filled = false;
  for (const char c : line) {
    if (Utf8::is_trail(c) && Utf8::trail_length(cells.back()) > 0) continue;
    if (c == separator) {
      cells += blank;
      filled = false;
    } else if (std::ranges::count(kWrapping, c) == 0) {
      if (std::exchange(filled, true)) return std::nullopt;
      cells.back() = c;
    }
  }
  return cells;
}

std::optional<std::string> cells_in_sheet_row(std::string_view line, char blank) {
  const std::size_t separator = line.find_first_of(",;\t");
  if (separator == std::string_view::npos) return std::nullopt;
  return cells_in_fields(line, line[separator], blank);
}

}  // namespace truce
