#include "verifier/formats/grid_reader.hpp"

#include <fmt/format.h>

#include <set>

#include "verifier/formats/sudoku_line.hpp"

namespace truce {
namespace {

using Kind = Line::Kind;
using Rows = std::vector<const Line*>;

bool is_filler(const Line* line) { return line->kind == Kind::filler; }
bool is_certain(const Line* line) { return line->kind == Kind::row; }

Block damaged(const Line* line, std::string cause) {
  return {.fault_line = line->number, .fault = std::move(cause)};
}

/// Each letter or digit is an army, in either case: W and B first, then the others in order. Only
/// a grid of one other letter, such as Q and q, is split by case.
std::string armies_among(const std::string& written) {
  std::set<char> distinct;
  for (const char symbol : written) distinct.insert(upper(symbol));
  std::string armies(distinct.begin(), distinct.end());
  if (CharSet("WB").all(armies)) return "WB";
  if (armies.size() == 1) return written;
  std::ranges::sort(armies, {}, [](char c) { return std::pair(kPeaceable.symbols.find(c), c); });
  return armies;
}

/// The symbols of a grid, in order, that are not empty squares.
std::string pieces_among(std::string symbols, const Problem& problem) {
  const bool marked = kMark.any(symbols);
  const bool beside_queens = &problem == &kNQueens && !marked && holds(symbols, "Q");
  std::erase_if(symbols, [&](char c) {
    if (!problem.has_queens) return c == '0' || (kSudokuCell(c) && !kDigit(c));
    return kMark(c) || (c == '0' && !marked) || (beside_queens && CharSet("oOxX")(c));
  });
  return symbols;
}

/// The kind of piece that a symbol stands for, or -1 if it is none.
int kind_of(char symbol, const TextBoard& board) {
  if (!board.problem->has_queens)
    return kDigit(symbol) && symbol <= '0' + board.shape.n ? symbol - '1' : -1;
  if (!kDigit(symbol) && !is_letter(symbol)) return -1;
  if (board.symbols.empty()) return 0;
  const std::size_t army = board.symbols.find(symbol);
  return static_cast<int>(army != kNowhere ? army : board.symbols.find(upper(symbol)));
}

/// The board whose squares start at column `left` of `rows`.
Block read_squares(std::span<const Line* const> rows, std::size_t left, const Problem& problem) {
  const int n = static_cast<int>(rows.size());
  const auto squares = [&](const Line* row) {
    return std::string_view(row->cells).substr(left, n);
  };
  std::array<std::uint32_t, 128> tally{};
  for (const Line* row : rows) {
    for (const unsigned char c : squares(row)) ++tally[c];
  }
  std::string symbols;
  for (std::size_t c = 0; c < tally.size(); ++c) {
    if (tally[c] > 0) symbols += static_cast<char>(c);
  }
  const std::string written = pieces_among(symbols, problem);
  if (written.empty() && symbols.size() > 1 && problem.has_queens) {
    return damaged(rows[0], "this board has marks but no queens: write those as letters");
  }
  Block block;
  TextBoard& board =
      block.boards.emplace_back(TextBoard{&problem, {n, problem.kinds(n)}, {}, rows[0]->number});
  if (&problem == &kPeaceable) {
    board.symbols = armies_among(written);
    board.shape.kinds = std::max<int>(2, board.symbols.size());
  }
  std::array<int, 128> kinds{};
  kinds.fill(-1);
  std::size_t pieces = 0;
  for (const unsigned char c : written) {
    pieces += tally[c];
    kinds[c] = kind_of(c, board);
    if (kinds[c] >= 0) continue;
    const Line* row = *std::ranges::find_if(
        rows, [&](const Line* line) { return squares(line).find(c) != kNowhere; });
    return damaged(row, fmt::format("square {} of this row is neither {} nor empty, as '.' is",
                                    squares(row).find(c) + 1,
                                    problem.has_queens ? "a queen" : fmt::format("1 to {}", n)));
  }
  board.pieces.reserve(pieces);
  for (int row = 0; row < n; ++row) {
    for (int col = 0; const unsigned char c : squares(rows[row])) {
      if (kinds[c] >= 0) board.pieces.push_back({row, col, kinds[c]});
      ++col;
    }
  }
  return block;
}

/// Reads the grid that starts at the first line, if one does.
class GridReader {
 public:
  GridReader(Lines lines, const Problem& problem, bool more)
      : lines_(lines),
        problem_(problem),
        sudoku_(!problem.has_queens),
        more_(more),
        width_(lines[0].cells.size()) {}

  Block read() {
    gather_rows();
    const std::size_t top = std::ranges::find_if_not(rows_, is_filler) - rows_.begin();
    const bool no_rows = top == rows_.size() && !lines_[0].cells.starts_with('~');
    if (no_rows && more_) return {.waits = true};
    if (no_rows || rows_[0] != lines_.data() || top > width_) return {};  // a rule or a gap
    find_labels(top);
    if (more_ && rows_.size() < n_) return {.waits = true};
    const auto own = std::span(rows_).first(std::min(rows_.size(), n_));
    if (const auto row = std::ranges::find_if(own, is_certain); row != own.end()) certain_ = *row;
    if (is_title() || (certain_ == nullptr && !resembles_board())) return {};
    Block block = top > 0 && lines_[0].cells[0] == ' ' ? read_sheet(top) : read_from(0);
    const auto is_marked = [](const Line* row) { return is_certain(row) || kMark.all(row->cells); };
    block.rows = certain_ != nullptr ? std::ranges::count_if(rows_, is_marked) : 0;
    return block;
  }

 private:
  /// The lines as wide as the first, up to any other text. A filler is a row only in a grid that
  /// marks its empty squares with it.
  void gather_rows() {
    for (const Line& line : lines_.first(std::min(lines_.size(), (4 * width_) + 4))) {
      const bool fits = line.cells.size() == width_;
      if (fits) rows_.push_back(&line);
      if (fits || is_filler(&line)) continue;
      stop_ = &line;
      break;
    }
    more_ &= stop_ == nullptr && lines_.size() <= (4 * width_) + 4;
    std::string marks;
    for (const Line* row : rows_) {
      if (is_filler(row)) continue;
      std::ranges::copy_if(row->cells, std::back_inserter(marks), std::cref(kMark));
      if (marks.empty() && row->cells.find('0', 1) != kNowhere) marks = "0";
      if (!marks.empty()) break;
    }
    if (marks.empty() && more_) return;
    std::erase_if(rows_, [&](const Line* row) {
      if (!is_filler(row)) return false;
      const char mark = row->cells[0];
      if (marks.empty()) return !CharSet(" ~")(mark);
      // No row of a shaded board is all shade, but its frame may be.
      return CharSet("#*")(mark) ? marks.find_first_not_of(mark) != kNowhere
                                 : marks.find(mark) == kNowhere;
    });
  }

  /// A first or last column that counts holds the labels of the rows.
  void find_labels(std::size_t top) {
    const auto is_labels = [&](std::size_t col) {
      std::string labels;
      const std::size_t end = std::min(rows_.size(), top + std::max<std::size_t>(3, width_ - 2));
      for (std::size_t i = top; i < end; ++i) labels += rows_[i]->cells[col];
      return width_ > 3 && !(sudoku_ && is_sudoku_side(width_)) && counts(labels);
    };
    left_ = is_labels(0) ? 1 : 0;
    n_ = width_ - left_ - (is_labels(width_ - 1) ? 1 : 0);
  }

  bool has_gap_before(std::size_t i) const {
    return i >= rows_.size() || rows_[i]->after_rule || rows_[i] != rows_[i - 1] + 1;
  }

  /// Whether the first line only happens to be as wide as the rows below it.
  bool is_title() const {
    const Line& first = lines_[0];
    const auto is_shaded = [](const Line* row) {
      return is_certain(row) && CharSet("#").any(row->cells);
    };
    if (first.kind == Kind::remark) return std::ranges::none_of(rows_, is_shaded);  // a comment
    if (is_certain(&first) || is_filler(&first) || rows_.size() < 2) return false;
    if (has_gap_before(1) && !has_gap_before(2)) return true;
    const bool one_too_many = !has_gap_before(n_) && has_gap_before(n_ + 1);
    if (kMark.all(first.cells)) return one_too_many && n_ == 3;  // an ellipsis
    if (sudoku_ || one_too_many || certain_ == nullptr) return one_too_many;
    return kDigit.any(squares(first)) && !kDigit.any(squares(*certain_)) &&
           kMark.any(squares(*certain_));
  }

  std::string_view squares(const Line& row) const {
    return std::string_view(row.cells).substr(left_, n_);
  }

  /// Lines that could each be a number or a word make a board if they are square, or nearly so,
  /// and hold few symbols or mostly empty squares.
  bool resembles_board() const {
    std::string cells;
    for (const Line& line : lines_.first(std::min(lines_.size(), n_))) {
      if (line.cells.size() == width_) cells += squares(line);
    }

    const std::size_t height = cells.size() / n_;
    if (n_ < 3 || height + 1 < n_) return false;
    const bool decimals = holds(cells, ".") && holds(cells, "0");
    if (sudoku_) return n_ > 5 || (n_ == 4 && CharSet("56789").count(cells) < 3 && !decimals);
    if (!kDigit.any(cells)) return height > 2 && std::set(cells.begin(), cells.end()).size() <= 4;
    const std::size_t empty =
        kMark.any(cells) ? kMark.count(cells) : std::ranges::count(cells, '0');
    return empty * 2 > cells.size() || (height == n_ && n_ > 3 && CharSet("012").all(cells));
  }

  /// Empty rows above a spreadsheet's grid may be part of it. A board of queens means the same
  /// wherever it lies among them, but a Sudoku must fit in only one way.
  Block read_sheet(std::size_t top) const {
    std::size_t end = std::min(top + n_, rows_.size());
    if (top + 1 < n_ && has_gap_before(n_) && !has_gap_before(n_ - 1)) return read_from(0);
    while (is_filler(rows_[end - 1])) --end;
    const std::size_t next =
        std::find_if_not(rows_.begin() + end, rows_.end(), is_filler) - rows_.begin();
    const std::size_t highest = std::max(end, n_) - n_;
    const bool touches_next = next == end && next < rows_.size();
    const bool could_be_lower = std::min(top + n_, next) > highest + n_;
    // If the next grid is short, this one may have taken its first row.
    const bool next_is_short = next < rows_.size() && !has_gap_before(next) &&
                               (next + n_ > rows_.size() || is_filler(rows_[next + n_ - 1]));
    if (touches_next || (sudoku_ && (could_be_lower || next_is_short))) {
      return damaged(lines_.data(), fmt::format("a grid could begin here or at line {}: remove the "
                                                "empty rows that are not part of one",
                                                rows_[top]->number));
    }
    return read_from(highest);
  }

  /// Reads the board from row `first`, or the boards that stand side by side there.
  Block read_from(std::size_t first) const {
    if (n_ > kMaxN)
      return damaged(rows_[0], fmt::format("{} squares in a row; the limit is {}", n_, kMaxN));
    if (sudoku_ && !is_sudoku_side(n_)) return damaged(rows_[first], wrong_sudoku_size(n_));
    const std::size_t part = rows_[first]->part;
    const bool beside =
        !sudoku_ && part > 2 && n_ % part == 0 && rows_.size() != n_ && has_gap_before(part);
    const std::size_t n = beside ? part : n_;
    const std::size_t end = first + n;
    if (rows_.size() < end) return cut_short(first);

    bool spaced = false;
    for (std::size_t i = first + 1; i < end; ++i) spaced |= has_gap_before(i);
    const bool at_empty_row =
        !has_gap_before(end) && is_filler(rows_[end]) && rows_[end]->cells[0] == ' ';
    const bool stacked = n > 2 && !spaced && rows_.size() >= end + n - 1;
    const bool ends = has_gap_before(end) || at_empty_row || stacked;
    if (!ends && (is_certain(rows_[end]) || (n > 3 && kMark.all(rows_[end]->cells)))) {
      return damaged(
          rows_[end],
          fmt::format("the board from line {} already has {} rows, as many as it is wide",
                      rows_[first]->number, n));
    }
    // The empty row below a spreadsheet's board is a gap, and not the top of the next board.
    Block block{.lines = 1};
    block.lines += rows_[at_empty_row && !sudoku_ ? end : end - 1] - lines_.data();
    for (std::size_t left = left_; left < left_ + n_; left += n) {
      Block one = read_squares(std::span(rows_).subspan(first, n), left, problem_);
      if (one.boards.empty()) return one;
      block.boards.push_back(std::move(one.boards[0]));
    }
    return block;
  }

  Block cut_short(std::size_t first) const {
    const std::size_t start = rows_[first]->number;
    if (stop_ != nullptr && !stop_->after_rule &&
        (is_certain(stop_) || stop_->kind == Kind::maybe)) {
      return damaged(stop_, fmt::format("this row has {} squares, but the row at line {} has {}",
                                        stop_->cells.size(), start, width_));
    }
    return damaged(rows_.back(),
                   fmt::format("the board from line {} ends here, {} squares wide but {} high",
                               start, n_, rows_.size() - first));
  }

  Lines lines_;
  const Problem& problem_;
  bool sudoku_;
  bool more_;
  std::size_t width_;
  Rows rows_;
  const Line* stop_ = nullptr;     ///< the line of other text below the rows
  const Line* certain_ = nullptr;  ///< the first that can only be a row
  std::size_t left_ = 0;
  std::size_t n_ = 0;
};

}  // namespace

Block read_grid(Lines lines, const Problem& problem, bool more) {
  if (lines[0].cells.empty()) return {};
  if (lines[0].kind == Kind::remark && !lines[0].cells.starts_with('#')) return {};
  return GridReader(lines, problem, more).read();
}

}  // namespace truce
