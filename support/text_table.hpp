// Rows of text, and the forms in which they leave the program. Whatever a cell holds, it stays
// text.
#pragma once

#include <optional>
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

/// Valid UTF-8 with no control characters, apart from line ends if they are kept.
std::string printable(std::string_view text, bool keep_lines = false);

std::string markdown_text(std::string_view text);

/// Three decimals, or more where three would pass for 1.000.
std::string ratio_text(std::optional<double> ratio);

/// "0.42 ms", "1.30 s"
std::string time_text(std::optional<double> seconds);

/// "1 trial", "2 trials"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace truce
