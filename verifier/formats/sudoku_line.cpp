#include "verifier/formats/sudoku_line.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "verifier/formats/cells.hpp"

namespace truce {
namespace {

/// Too long and too full of cells for a name, a date, a word or a rule.
bool resembles_puzzle(std::string_view field) {
  if (field.size() < 13 || is_whole_decimal(field)) return false;
  const std::size_t digits = kDigit.count(field);
  if (digits == 0) return CharSet(".").all(field);
  return kSudokuCell.count(field) * 5 >= field.size() * 4 || (field.size() >= 40 && digits >= 10) ||
         (digits >= 3 && !has_word(field) && !holds(field, "="));
}

/// Reads 81 digits and dots, the form of all large files. Compilers vectorise a loop of 80.
bool read_plain_puzzle(std::string_view line, std::vector<std::uint8_t>& digits) {
  if (line.size() < 81 || (line.size() > 81 && !kSpacing(line[81]))) return false;
  const auto digit = [](char c) -> std::uint8_t { return (c - '0') * (c != '.'); };
  std::array<std::uint8_t, 81> read{};
  for (std::size_t i = 0; i < 80; ++i) read[i] = digit(line[i]);
  std::uint8_t highest = read[80] = digit(line[80]);
  for (std::size_t i = 0; i < 80; ++i) highest = highest > read[i] ? highest : read[i];
  digits.assign(read.begin(), read.end());
  return highest <= 9;
}

void read_puzzle(std::string_view field, std::vector<std::uint8_t>& digits) {
  if (field.size() != 81 && field.size() != 16) throw InputError(wrong_sudoku_size(field.size()));
  const char highest = field.size() == 81 ? '9' : '4';
  digits.clear();
  for (const char c : field) {
    if (!kSudokuCell(c) || (kDigit(c) && c > highest)) {
      throw InputError(
          fmt::format("cell {} of this puzzle is neither 1 to {} nor a blank, such as '.' or '0'{}",
                      digits.size() + 1, highest,
                      highest == '4' ? "; only 4 x 4 and 9 x 9 are supported" : ""));
    }
    digits.push_back(kDigit(c) ? c - '0' : 0);
  }
}

}  // namespace

std::string wrong_sudoku_size(std::size_t cells) {
  return fmt::format(
      "{} cells, where a puzzle has 81 or 16 and a row 9 or 4: only 4 x 4 and 9 x 9 are supported",
      cells);
}

bool read_sudoku_line(std::string_view line, std::vector<std::uint8_t>& digits) {
  if (read_plain_puzzle(line, digits)) {
    line.remove_prefix(digits.size());
  } else {
    std::string_view field;
    while (!line.empty() && !resembles_puzzle(field)) field = next_token(line);
    if (!resembles_puzzle(field)) return false;
    read_puzzle(field, digits);
  }
  while (line.size() > digits.size()) {
    const std::string_view field = next_token(line);
    if (field.size() >= digits.size() && !CharSet("123456789").all(field) &&
        kSudokuCell.all(field)) {
      throw InputError("two puzzles on one line: give each its own, with any solution after it");
    }
  }
  return true;
}

}  // namespace truce
