// What one line of a text of boards could be.
#pragma once

#include <string>
#include <string_view>

namespace truce {

struct GridLine {
  enum class Kind {
    gap,     ///< blank, or the top or bottom of a frame
    dashes,  ///< only '-' or only '_': an empty row, or a rule
    blanks,  ///< a spreadsheet's empty fields: an empty row, or a gap
    row,     ///< mostly empty squares and queens
    solid,   ///< one symbol over and over: a full row, or a number
    word,    ///< only symbols, but mixed: a word, unless a board needs the row
    remark,
  };

  Kind kind = Kind::gap;
  std::string cells;   ///< one character a square, without frame or spacing
  std::string damage;  ///< for a row: why it cannot be read
};

GridLine parse_grid_line(std::string_view line);

inline bool is_empty_square(char c) { return c == '.' || c == '-' || c == '_'; }

inline char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

}  // namespace truce
