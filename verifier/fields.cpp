#include "verifier/fields.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace truce {

std::optional<std::string> cells_in_fields(std::string_view line, char separator, char blank) {
  constexpr std::string_view kWrapping = " \t\"'[]";
  std::string cells(1, blank);
  bool filled = false;
  for (const char c : line) {
    if (c == separator) {
      cells += blank;
      filled = false;
    } else if (std::ranges::count(kWrapping, c) == 0 &&
               !boost::locale::utf::utf_traits<char>::is_trail(c)) {
      if (filled) return std::nullopt;
      cells.back() = c;
      filled = true;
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
