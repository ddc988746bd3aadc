#include "verifier/formats/sudoku_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "verifier/formats/fields.hpp"
#include "verifier/formats/sheet_gaps.hpp"

namespace truce {
namespace {

using Cells = std::vector<std::uint8_t>;

constexpr std::string_view kSeparators = " \t,;:|!+\"'[]#";
constexpr std::uint8_t kSeparator = 0x40;
constexpr std::uint8_t kForeign = 0x80;

/// What each byte means: a digit, 0 for a blank, or one of the two values above.
constexpr auto kMeanings = [] {
  std::array<std::uint8_t, 256> meanings{};
  meanings.fill(kForeign);
  for (int digit = 0; digit <= 9; ++digit) meanings['0' + digit] = digit;
  for (const unsigned char blank : std::string_view("._-*xX")) meanings[blank] = 0;
  for (const unsigned char separator : kSeparators) meanings[separator] = kSeparator;
  return meanings;
}();

std::uint8_t meaning(char c) { return kMeanings[static_cast<unsigned char>(c)]; }
bool is_cell(char c) { return meaning(c) <= 9; }
bool is_foreign(char c) { return meaning(c) == kForeign; }

/// The side of a whole grid of so many cells, or 0.
int side_of(std::size_t cells) { return (cells == 81 ? 9 : 0) + (cells == 16 ? 4 : 0); }

/// Reads 81 digits and dots at the start of a line. It is the form of all large files, so this is
/// written for the compiler to vectorise.
bool read_plain_grid(std::string_view line, Cells& cells) {
  constexpr std::size_t kCells = 81;
  if (line.size() < kCells || (line.size() > kCells && meaning(line[kCells]) != kSeparator))
    return false;
  std::array<std::uint8_t, kCells> digits{};
  for (std::size_t i = 0; i < kCells; ++i) {
    const auto digit = static_cast<std::uint8_t>(line[i] - '0');
    digits[i] = digit * (line[i] != '.');
  }
  std::uint8_t foreign = 0;
  for (const std::uint8_t digit : digits) foreign |= digit > 9;
  cells.assign(digits.begin(), digits.end());
  return foreign == 0;
}

/// Takes the text up to the next separator off the front of a line.
std::string_view next_field(std::string_view& line) {
  const std::string_view field(line.begin(), std::ranges::find(line, kSeparator, meaning));
  line.remove_prefix(std::min(line.size(), field.size() + 1));
  return field;
}

/// Too long and too full of cells for a name, a date or a word.
bool resembles_grid(std::string_view field) {
  const auto digits = std::ranges::count_if(field, [](char c) { return c >= '1' && c <= '9'; });
  const auto cells = static_cast<std::size_t>(std::ranges::count_if(field, is_cell));
  if (field.size() >= 40 && digits >= 10) return true;
  return field.size() >= 13 && cells * 10 >= field.size() * 8 &&
         (digits > 0 || cells == field.size());
}

bool is_rule(std::string_view line) {
  return line.find_first_not_of("-=+*|!.:' \t") == std::string_view::npos &&
         std::ranges::any_of(std::array{"--", "==", "- +"}, [&](const char* mark) {
           return line.find(mark) != std::string_view::npos;
         });
}

/// Gathers lines into grids.
class Reader {
 public:
  Reader(const Text& text, const SudokuSink& sink) : text_(text), sink_(sink) {}

  void read(std::size_t number, std::string_view raw) {
    line_ = number;
    if (read_plain_grid(raw, cells_)) return take_line(raw.substr(cells_.size()));
    const std::string_view line = trimmed(raw);
    if (line.starts_with('#') || line.starts_with("//")) return;
    if (is_rule(line) && !is_row_of_dashes(line)) return;
    if (number == 1 && is_count_of_puzzles(line)) return;
    if (std::string_view rest = line; read_field(rest)) {
      take_line(rest);
    } else if (!read_sheet_row(raw)) {
      read_loose(line);
    }
  }

  void finish() const {
    if (grid_.empty()) return;
    throw InputError(text_.source, first_line_,
                     fmt::format("the grid that starts here ends after {} of its {} rows",
                                 grid_.size() / width_, width_));
  }

 private:
  /// Reads the next field that is a whole grid, as in "name,81 cells,solution", and moves past it.
  bool read_field(std::string_view& rest) {
    while (!rest.empty()) {
      const std::string_view field = next_field(rest);
      if (!resembles_grid(field)) continue;
      if (const auto* stray = std::ranges::find_if(field, is_foreign); stray != field.end()) {
        fail(fmt::format(
            "character {} of this puzzle is neither a digit nor a blank, such as '.' or '0'",
            stray - field.begin() + 1));
      }
      if (side_of(field.size()) == 0) fail_on_size(field.size());
      set_cells(field);
      return true;
    }
    return false;
  }

  /// Takes the grid of this line. A solution may follow it, but not another puzzle.
  void take_line(std::string_view rest) {
    while (!rest.empty()) {
      const std::string_view field = next_field(rest);
      if (field.size() == cells_.size() && std::ranges::all_of(field, is_cell) &&
          std::ranges::count(field, 0, meaning) > 0) {
        fail("two puzzles on one line: give each its own, with any solution after it");
      }
    }
    take_grid();
  }

  /// Some files begin with their number of puzzles.
  bool is_count_of_puzzles(std::string_view line) const {
    std::string_view rest = trimmed(trimmed(text_.content).substr(line.size()));
    rest = rest.substr(0, rest.find('\n'));
    return line.size() < 9 && std::ranges::all_of(line, is_cell) &&
           resembles_grid(next_field(rest));
  }

  /// Nine bare dashes could be either. They are a row only in a file that has such blanks.
  bool is_row_of_dashes(std::string_view line) {
    if (line != "---------" && line != "----") return false;
    if (!dash_blanks_) {
      const auto mixed = [](char a, char b) { return a == '-' && b >= '1' && b <= '9'; };
      dash_blanks_ = std::ranges::adjacent_find(text_.content, mixed) != text_.content.end() &&
                     text_.content.find('.') == std::string::npos;
    }
    return *dash_blanks_;
  }

  /// Takes a spreadsheet's row, in which a blank may be an empty field.
  bool read_sheet_row(std::string_view line) {
    const std::string row = cells_in_sheet_row(line, '.').value_or("");
    if (!std::ranges::all_of(row, is_cell)) return false;
    const auto filled = std::ranges::count_if(line, is_cell);
    if (row.size() > 9 && row.size() < 16 && filled > 0 && filled < 9) {
      fail(fmt::format("{} fields, where a row has 9: remove any spare column", row.size()));
    }
    const bool is_whole = side_of(row.size()) != 0;
    if (!is_whole && row.size() != 4 && row.size() != 9) return false;
    if (filled == 0 && (is_whole || gaps_.is_gap(line_))) return true;
    set_cells(row);
    take_cells();
    return true;
  }

  void set_cells(std::string_view symbols) {
    cells_.resize(symbols.size());
    std::ranges::transform(symbols, cells_.begin(), meaning);
  }

  /// A row or a grid with any separators, or else a remark.
  void read_loose(std::string_view line) {
    cells_.clear();
    for (const char c : line) {
      if (is_cell(c)) cells_.push_back(meaning(c));
    }
    const auto is_letter = [](unsigned char c) { return std::isalpha(c) && is_foreign(c); };
    const auto letters = static_cast<std::size_t>(std::ranges::count_if(line, is_letter));
    const bool prose = letters > 2 && cells_.size() < std::min<std::size_t>(40, letters * 4);
    if (prose || cells_.size() < 3 || letters * 2 > cells_.size()) return;

    const auto* const stray = std::ranges::find_if(line, is_foreign);
    if (stray == line.end()) return take_cells();
    fail(fmt::format("character {} is neither a digit nor a blank, such as '.' or '0'",
                     stray - line.begin() + 1));
  }

  void take_cells() {
    if (side_of(cells_.size()) != 0) return take_grid();
    if (grid_.empty()) {
      width_ = cells_.size();
      first_line_ = line_;
      if (width_ != 4 && width_ != 9) fail_on_size(width_);
    }
    if (cells_.size() != width_) {
      fail(fmt::format("{} cells, where the rows above have {}", cells_.size(), width_));
    }
    grid_.insert(grid_.end(), cells_.begin(), cells_.end());
    if (grid_.size() < width_ * width_) return;
    emit(first_line_, grid_);
    grid_.clear();
  }

  void take_grid() {
    finish();
    emit(line_, cells_);
  }

  void emit(std::size_t line, const Cells& grid) const {
    const int n = side_of(grid.size());
    if (n == 4 && std::ranges::max(grid) > n) {
      throw InputError(text_.source, line, "a 4 x 4 grid has only the digits 1 to 4");
    }
    sink_(line, n, grid);
  }

  [[noreturn]] void fail_on_size(std::size_t cells) const {
    fail(fmt::format("{} cells, where a puzzle has 81 (or 16) and a row 9 (or 4)", cells));
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(text_.source, line_, cause);
  }

  const Text& text_;
  const SudokuSink& sink_;
  std::optional<bool> dash_blanks_;
  SheetGaps gaps_{text_, {.spacing = 0, .may_shift = false}};
  std::size_t line_ = 0;
  Cells cells_;  ///< of this line
  Cells grid_;   ///< the rows so far
  std::size_t width_ = 0;
  std::size_t first_line_ = 0;
};

}  // namespace

void read_sudoku_grids(const Text& text, const SudokuSink& sink) {
  Reader reader(text, sink);
  text.for_each_line([&](std::size_t number, std::string_view line) { reader.read(number, line); });
  reader.finish();
}

}  // namespace truce
