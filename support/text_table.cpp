#include "support/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace truce {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Controls, marks that reorder text, and what XML forbids.
bool is_unprintable(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

std::size_t width_of(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](unsigned char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace

std::string printable(std::string_view text, bool keep_lines) {
  using boost::locale::conv::utf_to_utf;
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::u32string characters = utf_to_utf<char32_t>(text.begin(), text.end());
  for (char32_t& c : characters) {
    if (c == '\n' && keep_lines) continue;
    if (c == '\n' || c == '\t' || c == '\r') c = ' ';
    if (is_unprintable(c)) c = U'\uFFFD';
  }
  return utf_to_utf<char>(characters);
}

bool Table::is_numeric(std::size_t column) const {
  constexpr std::size_t kLongestFigure = 24;
  const auto is_figure = [&](const Row& row) {
    return is_digit(row[column][0]) && row[column].size() <= kLongestFigure;
  };
  return std::ranges::any_of(rows, is_figure);
}

std::string Table::aligned() const {
  std::vector<Row> lines = {header};
  lines.insert(lines.end(), rows.begin(), rows.end());
  for (std::size_t column = 0; column < header.size(); ++column) {
    std::size_t width = 0;
    for (Row& line : lines)
      width = std::max(width, width_of(line[column] = printable(line[column])));
    const bool right = is_numeric(column);
    for (Row& line : lines) {
      std::string& cell = line[column];
      cell.insert(right ? 0 : cell.size(), width - width_of(cell), ' ');
    }
  }
  std::string text;
  for (const Row& line : lines) {
    text += fmt::format("{}", fmt::join(line, "  "));
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("\\`*_[]<>|&~$@#!:").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string Table::markdown() const {
  std::string text;
  const auto put = [&](const Row& row) {
    for (const std::string& cell : row) text += fmt::format("| {} ", markdown_text(cell));
    text += "|\n";
  };
  put(header);
  for (std::size_t column = 0; column < header.size(); ++column) {
    text += is_numeric(column) ? "|--:" : "|---";
  }
  text += "|\n";
  std::ranges::for_each(rows, put);
  return text;
}

std::string spreadsheet_line(const Row& row, char separator) {
  std::string line;
  for (const std::string& raw : row) {
    std::string cell = printable(raw);
    const std::size_t start = cell.find_first_not_of(" \"");
    const bool negative_number = cell.size() > 1 && cell[0] == '-' &&
                                 cell.find_first_not_of("0123456789.", 1) == std::string::npos;
    if (start != std::string::npos && cell.find_first_of("=+-@", start) == start &&
        !negative_number) {
      cell.insert(0, "'");
    }
    if (cell.starts_with('"') ||
        (separator == ',' && cell.find_first_of(",;\"") != std::string::npos)) {
      cell = '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
    }
    line += cell + separator;
  }
  line.back() = '\n';
  return line;
}

std::string ratio_text(std::optional<double> ratio) {
  if (!ratio) return "-";
  int decimals = 3;
  while (decimals < 8 && *ratio != 1 && std::abs(*ratio - 1) * std::pow(10, decimals) <= 0.5) {
    ++decimals;
  }
  return fmt::format("{:.{}f}", *ratio, decimals);
}

std::string time_text(std::optional<double> seconds) {
  if (!seconds) return "-";
  if (*seconds < 1) return fmt::format("{:.{}f} ms", *seconds * 1e3, *seconds < 0.01 ? 2 : 1);
  if (*seconds < 600) return fmt::format("{:.{}f} s", *seconds, *seconds < 10 ? 2 : 0);
  return *seconds < 7200 ? fmt::format("{:.0f} min", *seconds / 60)
                         : fmt::format("{:.1f} h", *seconds / 3600);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace truce
