// Rows of text, and the forms in which they leave the program. Whatever a cell holds, it stays
// text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace truce {

using Row = std::vector<std::string>;

struct Table {
  Row header;
  std::vector<Row> rows;

  /// Whether a column holds figures, which are set to the right.
  bool is_numeric(std::size_t column) const;

  std::string aligned() const;
  std::string markdown() const;
};

/// One line of CSV or TSV, in which no cell can act as a formula.
std::string spreadsheet_line(const Row& row, char separator);

std::string markdown_text(std::string_view text);

}  // namespace truce
