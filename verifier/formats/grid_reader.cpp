#include <fmt/format.h>

#include <array>
#include <deque>

#include "verifier/formats/grid.hpp"
#include "verifier/formats/sheet_gaps.hpp"

namespace truce {
namespace {

using Kind = GridLine::Kind;

/// Whether a line of dashes is an empty row of the board that `row` belongs to.
bool continues(const GridLine& dashes, const GridLine& row) {
  return row.cells.size() == dashes.cells.size() &&
         row.cells.find(dashes.cells[0]) != std::string::npos;
}

/// Whether a line that is no row leaves a board open.
bool is_filler(Kind kind) { return kind == Kind::gap || kind == Kind::dashes; }

/// Gathers rows into square grids.
class Assembler {
 public:
  Assembler(const Text& text, const std::function<void(const Grid&)>& sink)
      : text_(text), sink_(sink) {}

  /// `next` is the line below, and `next_row` the nearest row below with no other text between.
  void take(std::size_t number, const GridLine& line, const GridLine& next,
            const GridLine& next_row) {
    if (is_row(line, next, next_row)) return add_row(number, line);
    if (!is_filler(line.kind)) finish();
    just_completed_ = false;
    pass_over(number, line.cells.size());
  }

  void finish() const {
    if (!open()) return;
    const int rows = static_cast<int>(grid_.cells.size()) / grid_.n;
    const char* hint = "";
    if (grid_.n == rows + 1) hint = "; is a row missing, or do the rows have labels?";
    if (grid_.n >= 2 * rows && rows > 2)
      hint = "; if these are boards side by side, put each under the last";
    fail(last_line_, fmt::format("the board from line {} ends here, {} squares wide but {} high{}",
                                 grid_.line, grid_.n, rows, hint));
  }

 private:
  bool open() const { return !grid_.cells.empty(); }

  bool is_row(const GridLine& line, const GridLine& next, const GridLine& next_row) const {
    const bool fits = std::ssize(line.cells) == grid_.n;
    switch (line.kind) {
      case Kind::row:
        return true;
      case Kind::dashes:
        if (!open() && !just_completed_) return continues(line, next_row);
        return fits && (continues(line, last_row_) || (open() && continues(line, next_row)));
      case Kind::solid:
        if (open() || just_completed_) return fits;
        if (line.cells.size() == 1) return upper(line.cells[0]) == 'Q';
        return next.cells.size() == line.cells.size() && next.kind != Kind::remark;
      case Kind::word:
        return open() && fits;
      default:
        return false;
    }
  }

  /// A square of lines is a board, even if none of them looks like a row.
  void pass_over(std::size_t number, std::size_t width) {
    passed_lines_ = width == std::exchange(passed_width_, width) ? passed_lines_ + 1 : 1;
    if (width < 3 || passed_lines_ != width) return;
    fail(number + 1 - width,
         "this looks like a board, but its rows are not each of one army and empty squares ('.', "
         "'-' or '_')");
  }

  void add_row(std::size_t number, const GridLine& row) {
    passed_width_ = 0;
    if (!row.damage.empty()) fail(number, row.damage);
    if (just_completed_) {
      fail(number, fmt::format("the board from line {} already has {} rows, as many as it is wide",
                               grid_.line, grid_.n));
    }
    if (!open()) {
      if (row.cells.size() > kMaxN) {
        fail(number, fmt::format("{} squares in a row; the limit is {}", row.cells.size(), kMaxN));
      }
      grid_.n = static_cast<int>(row.cells.size());
      grid_.line = number;
      last_row_ = {};
    }
    if (std::ssize(row.cells) != grid_.n) {
      fail(number, fmt::format("this row has {} squares, but the row at line {} has {}",
                               row.cells.size(), grid_.line, grid_.n));
    }
    grid_.cells += row.cells;
    last_line_ = number;
    if (row.kind == Kind::row) last_row_ = row;
    if (grid_.cells.size() == Shape{grid_.n}.squares()) complete();
  }

  void complete() {
    // In a grid of digits alone, 0 is the empty square.
    const bool digits = std::ranges::none_of(grid_.cells, is_empty_square);
    for (char& c : grid_.cells) c = is_empty_square(c) || (digits && c == '0') ? '.' : c;
    sink_(grid_);
    grid_.cells.clear();
    just_completed_ = true;
  }

  [[noreturn]] void fail(std::size_t number, const std::string& cause) const {
    throw InputError(text_.source, number, cause);
  }

  const Text& text_;
  const std::function<void(const Grid&)>& sink_;
  Grid grid_;
  GridLine last_row_;
  std::size_t last_line_ = 0;
  bool just_completed_ = false;
  std::size_t passed_width_ = 0;
  std::size_t passed_lines_ = 0;
};

}  // namespace

std::string Grid::symbols() const {
  std::array<bool, 128> present{};
  for (const char symbol : cells) present[symbol] = true;
  std::string found;
  for (char symbol = '0'; symbol <= 'z'; ++symbol) {
    if (present[symbol]) found += symbol;
  }
  return found;
}

void read_grids(const Text& text, const std::function<void(const Grid&)>& sink) {
  Assembler assembler(text, sink);
  const GridLine none;

  // A line waits here until the next one that is no filler has been seen.
  std::deque<GridLine> waiting;
  std::size_t released = 0;
  const auto release = [&](std::size_t keep) {
    for (; waiting.size() > keep; waiting.pop_front()) {
      const GridLine& next = waiting.size() > 1 ? waiting[1] : none;
      const GridLine& next_row = waiting.back().kind == Kind::row ? waiting.back() : none;
      assembler.take(++released, waiting.front(), next, next_row);
    }
  };
  SheetGaps gaps(text, {.spacing = 1, .may_shift = true});
  text.for_each_line([&](std::size_t number, std::string_view raw) {
    GridLine& line = waiting.emplace_back(parse_grid_line(raw));
    if (line.kind == Kind::blanks)
      line = gaps.is_gap(number) ? none : GridLine{Kind::row, line.cells};
    release(is_filler(line.kind) ? 2 * kMaxN : 1);
  });
  release(0);
  assembler.finish();
}

}  // namespace truce
