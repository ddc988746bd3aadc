// Rows with a field for each cell, as spreadsheets and tables write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace truce {

/// A character for each field, with `blank` for an empty one, unless a field holds more than one.
/// Spaces, quotes and brackets do not count, and a character beyond ASCII is its first byte.
std::optional<std::string> cells_in_fields(std::string_view line, char separator, char blank);

/// The same for a line that commas, semicolons or tabs separate.
std::optional<std::string> cells_in_sheet_row(std::string_view line, char blank);

}  // namespace truce
