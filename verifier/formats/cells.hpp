// The ways in which a line is cut into cells, each a square or a label of one character.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace truce {

class CharSet {
 public:
  consteval explicit CharSet(std::string_view members) {
    for (const unsigned char c : members) bits_[c / 64] |= std::uint64_t{1} << (c % 64);
  }
  constexpr bool operator()(unsigned char c) const {
    return ((bits_[c / 64] >> (c % 64)) & 1) != 0;
  }
  bool any(std::string_view text) const { return std::ranges::any_of(text, std::cref(*this)); }
  bool all(std::string_view text) const { return std::ranges::all_of(text, std::cref(*this)); }
  std::size_t count(std::string_view s) const { return std::ranges::count_if(s, std::cref(*this)); }

 private:
  std::array<std::uint64_t, 4> bits_{};
};

inline constexpr CharSet kDigit("0123456789");
/// Marks of an empty square. A spreadsheet's empty field is ' ', and a blank between bars '~'.
inline constexpr CharSet kMark(".-_*#~ ");
inline constexpr CharSet kSudokuCell("0123456789.-_*~ xX");
inline constexpr CharSet kSpacing(" \t,;:|!\"'[](){}");

inline char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
inline bool is_letter(char c) { return upper(c) >= 'A' && upper(c) <= 'Z'; }

inline constexpr auto kNowhere = std::string_view::npos;
inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != kNowhere;
}

struct Cells {
  std::string squares;
  std::size_t groups = 0;  ///< of cells, between spaces or separators
  bool even = true;        ///< whether those are of one size, apart from labels
  std::size_t part = 0;    ///< the cells before the first bar or wide gap, if there is one
};

/// "W,,,B", with commas, semicolons or tabs.
std::optional<Cells> cells_in_sheet_row(std::string_view text);
/// "| W |###|   | B |", or a Sudoku's "|53 | 7 |   |".
std::optional<Cells> cells_between_bars(std::string_view text, bool sudoku);
/// "W..B", "W . . B" or "53. .7. ...", which any text can be read as.
Cells cells_in_groups(std::string_view text, bool shortens_labels);

/// One digit as a spreadsheet or NumPy writes it: "5.0", "5,00" or "5.000e+00".
bool is_whole_decimal(std::string_view text);

/// Three different letters in a row, which no row of a nearly valid board has.
bool has_word(std::string_view text);

/// Whether three or more labels count up or down. Numbers count by their last digit.
bool counts(std::string_view labels);

/// Takes the text up to the next spacing off the front of `text`.
std::string_view next_token(std::string_view& text);

}  // namespace truce
