// In a spreadsheet, a row of empty fields may be a row of a grid, or a gap beside one.
#pragma once

#include <vector>

#include "support/text.hpp"

namespace truce {

/// Tells the two apart, by where square grids fit. The text is read at the first question.
class SheetGaps {
 public:
  struct Rules {
    int spacing;     ///< the fewest empty rows between two grids
    bool may_shift;  ///< a grid means the same when an empty row moves from its top to its bottom
  };

  SheetGaps(const Text& text, Rules rules) : text_(text), rules_(rules) {}

  /// For a line of empty fields. An InputError if the text's grids fit in more than one way.
  bool is_gap(std::size_t line);

 private:
  const Text& text_;
  Rules rules_;
  std::vector<bool> gaps_;  ///< by line
};

}  // namespace truce
