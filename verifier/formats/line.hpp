// What one line of a text of boards can be, on its own.
#pragma once

#include <span>

#include "verifier/formats/cells.hpp"

namespace truce {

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
  std::size_t part = 0;  ///< as in Cells
  std::size_t number = 0;
  bool after_rule = false;
};

using Lines = std::span<const Line>;

Line parse_line(std::string_view raw, bool sudoku);

}  // namespace truce
