// One line of a text of boards, as the squares that it would hold if it were a row.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

namespace truce {

class CharSet {
 public:
  constexpr explicit CharSet(std::string_view members) {
    for (const unsigned char c : members) has_[c] = true;
  }
  constexpr bool operator()(char c) const { return has_[static_cast<unsigned char>(c)]; }
  bool any(std::string_view text) const { return std::ranges::any_of(text, std::cref(*this)); }
  bool all(std::string_view text) const { return std::ranges::all_of(text, std::cref(*this)); }
  std::size_t count(std::string_view s) const { return std::ranges::count_if(s, std::cref(*this)); }

 private:
  std::array<bool, 256> has_{};
};

inline constexpr CharSet kDigit("0123456789");
/// Marks of an empty square. A spreadsheet's empty field is ' ', and a blank between bars '~'.
inline constexpr CharSet kMark(".-_*#~ ");
inline constexpr CharSet kSudokuCell("0123456789.-_*~ xX");
inline constexpr CharSet kSpacing(" \t,;:|!\"'[](){}");

inline char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
inline bool is_letter(char c) { return upper(c) >= 'A' && upper(c) <= 'Z'; }

struct Line {
  enum class Kind {
    rule,    ///< blank, or the edge of a frame
    filler,  ///< one mark other than a dot, repeated: an empty row, or a rule
    row,     ///< can only be a row, so it is part of a board or an error
    maybe,   ///< such as "0100" or "...": a row if the lines around it make a board
    labels,  ///< "a b c d" or "1 2 3 4"
    remark,  ///< text, which no board begins with
  };

  Kind kind = Kind::rule;
  std::string text;      ///< in ASCII
  std::string cells;     ///< a character for each square and label; none for plain text
  std::size_t part = 0;  ///< the cells before the first bar or wide gap, if there is one
  std::size_t number = 0;
  bool after_rule = false;
};

using Lines = std::span<const Line>;

Line parse_line(std::string_view raw, bool sudoku);

/// Three different letters in a row, which no row of a nearly valid board has.
bool has_word(std::string_view text);

/// Whether three or more labels count up or down. Numbers count by their last digit.
bool counts(std::string_view labels);

/// Takes the text up to the next spacing off the front of `text`.
std::string_view next_token(std::string_view& text);

}  // namespace truce
