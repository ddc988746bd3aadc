#include "verifier/formats/sheet_gaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "verifier/formats/fields.hpp"

namespace truce {
namespace {

/// Neighbouring rows with as many fields.
struct Block {
  int width = 0;
  bool marks_blanks = false;  ///< with a dot or the like, so that no empty row is a grid's
  std::vector<std::uint32_t> lines;
  std::vector<bool> filled;
};

/// The first row of each grid, when the fewest hold every filled row and each lies as low as it
/// can. The first is negative if they do not fit.
std::vector<int> lowest_tops(const auto& filled, int width, int spacing) {
  std::vector<int> tops;
  int end = std::ssize(filled);
  for (int row = 0; row < end; row += filled[row] ? width : 1) {
    if (filled[row]) tops.push_back(row);
  }
  for (int& top : tops | std::views::reverse) {
    top = std::min(top, end - width);
    end = top - spacing;
  }
  return tops;
}

void mark_gaps(const Block& block, const Text& text, SheetGaps::Rules rules,
               std::vector<bool>& gaps) {
  const auto tops = [&](const auto& rows) {
    return block.marks_blanks ? std::vector<int>() : lowest_tops(rows, block.width, rules.spacing);
  };
  const std::vector<int> lowest = tops(block.filled);
  const std::vector<int> from_below = tops(block.filled | std::views::reverse);
  // The reader will say what is missing.
  if (!lowest.empty() && std::min(lowest[0], from_below[0]) < 0) return;

  for (const std::size_t line : block.lines) gaps[line] = true;
  for (auto mirrored = from_below.rbegin(); const int low : lowest) {
    const int high = std::ssize(block.filled) - block.width - *mirrored++;
    for (int row = high; row < low; ++row) {
      if (rules.may_shift && !block.filled[row]) continue;
      throw InputError(text.source, block.lines[high],
                       fmt::format("a grid could begin here or at line {}: remove the empty rows "
                                   "that are not part of one",
                                   block.lines[low]));
    }
    for (int row = high; row < high + block.width; ++row) gaps[block.lines[row]] = false;
  }
}

}  // namespace

bool SheetGaps::is_gap(std::size_t line) {
  if (!gaps_.empty()) return gaps_[line];
  gaps_.resize(text_.line_at(text_.content.size()) + 1);
  Block block;
  text_.for_each_line([&](std::size_t number, std::string_view fields) {
    const std::string cells = cells_in_sheet_row(fields, ' ').value_or("");
    if (cells.empty() && trimmed(fields).empty()) return;
    const int width = cells.starts_with('#') ? 0 : std::ssize(cells);
    if (width != block.width) mark_gaps(std::exchange(block, {width}), text_, rules_, gaps_);
    if (width == 0) return;
    block.marks_blanks |= cells.find_first_of(".-_0") != std::string::npos;
    block.lines.push_back(number);
    block.filled.push_back(!trimmed(cells).empty());
  });
  mark_gaps(block, text_, rules_, gaps_);
  return gaps_[line];
}

}  // namespace truce
