#include "verifier/formats/board_reader.hpp"

#include <fmt/format.h>

#include <charconv>

#include "support/format.hpp"
#include "verifier/formats/column_lists.hpp"
#include "verifier/formats/grid_writer.hpp"
#include "verifier/formats/json_boards.hpp"
#include "verifier/formats/sudoku_line.hpp"

namespace truce {
namespace {

/// Enough lines for the largest board, with a rule between its rows and gaps around it.
constexpr std::size_t kLookahead = 5 * kMaxN;

/// Drops the "> " of a quoted mail, and the "%e A250000" of the OEIS, where boards stand only in
/// examples and comments.
std::string_view without_prefix(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.starts_with("> ")) line.remove_prefix(2);
  const bool oeis = line.size() >= 10 && line[0] == '%' && line.substr(2, 2) == " A" &&
                    kDigit.all(line.substr(4, 6));
  if (!oeis) return line;
  return CharSet("eC")(line[1]) ? line.substr(10) : "//";
}

/// Whether this is the JSON of a board, or a piece of it.
bool names_pieces(std::string_view text) {
  return holds(text, "[") &&
         (holds(text, R"("white")") || holds(text, R"("black")") || holds(text, R"("board")"));
}

/// Reads the title that `write_board` writes: "n = 9, 3 armies, torus, ...".
TextBoard read_title(std::string_view text) {
  TextBoard title;

  std::from_chars(text.begin() + 4, text.end(), title.shape.n);
  for (const std::string& part : split_list(text.substr(0, text.find(';')))) {
    title.shape.torus |= part == "torus";
    if (part == kNQueens.name) title.problem = &kNQueens;
    if (part.ends_with(" armies")) std::from_chars(part.data(), &part.back(), title.shape.kinds);
  }
  return title;
}

}  // namespace

std::string Reading::summary(std::string_view noun) const {
  constexpr std::size_t kListed = 12;
  std::string text = counted(boards, noun) + " read";
  const bool one = passed_over.size() == 1 && passed_over[0].first == passed_over[0].last;
  const char* lead = one ? "; passed over line " : "; passed over lines ";
  for (const auto& [first, last] :
       std::span(passed_over).first(std::min(kListed, passed_over.size()))) {
    text += std::exchange(lead, ", ") + std::to_string(first);
    if (last > first) text += fmt::format("-{}", last);
  }
  if (passed_over.size() > kListed)
    text += fmt::format(" and {}", counted(passed_over.size() - kListed, "more place"));
  return text;
}

BoardReader::BoardReader(std::string source, const Problem& problem, BoardSink sink)
    : source_(std::move(source)), problem_(&problem), sink_(std::move(sink)) {}

BoardReader::BoardReader(const Task& task, BoardSink sink)
    : source_("output"), problem_(task.problem), sink_(std::move(sink)), live_(task.shape) {}

void BoardReader::push(std::string_view line) {
  ++number_;
  const std::string_view raw = without_prefix(line);
  if (take_json(raw) || (problem_->has_clues && take_sudoku(raw))) return;

  Line row = parse_line(raw, problem_->has_clues);
  const std::size_t width = row.cells.size();
  const bool is_filler = row.kind == Line::Kind::filler;
  const bool too_wide = live_ && width > live_->n + 2U;  // even with labels on both sides
  row.after_rule =
      std::exchange(after_rule_, row.kind == Line::Kind::rule || (too_wide && is_filler));
  row.number = number_;
  if (after_rule_) return;
  if (problem_->has_clues && (width == 16 || width == 81) && !is_filler &&
      kSudokuCell.all(row.cells)) {
    std::ranges::replace_if(row.cells, kMark, '.');
    if (take_sudoku(row.cells)) return;
  }
  if (too_wide) row.cells.clear();
  waiting_.push_back(std::move(row));
  if (live_) read_waiting(0, true);
  if (waiting_.size() >= 2 * kLookahead) read_waiting(kLookahead, false);
}

void BoardReader::push_text(std::string_view text, std::size_t number) {
  Text{{}, std::string(text)}.for_each_line([&](std::size_t /*inner*/, std::string_view line) {
    number_ = number - 1;
    push(line);
  });
}

void BoardReader::finish() {
  finish_json();
  read_waiting(0, false);
}

bool BoardReader::take_json(std::string_view line) {
  if (json_.empty() && !CharSet("{[ \t").any(line.substr(0, 1))) return false;
  const bool indented = line.starts_with(' ');
  line = trimmed(line);
  const bool too_long = live_ && json_.size() > (64 * live_->squares()) + 65536;
  const bool ended = !json_.empty() && !line.empty() && !continues_json(trimmed(json_), line);
  if (too_long || ended) finish_json();
  if (json_.empty() && !begins_json(line)) return false;
  if (json_.empty()) {
    read_waiting(0, false);
    json_line_ = number_;
    json_attempts_ = 0;
  }
  (json_ += line) += '\n';
  // A program's board cannot wait for the next line. Any closing bracket that is not indented,
  // and the first few that are, may end it.
  const bool closes = line.ends_with('}') || line.ends_with(']');
  const bool may_end = live_ && closes && (json_attempts_ < 4 || !indented);
  if (may_end && ++json_attempts_ < 16 && is_whole_json(json_)) finish_json();
  return true;
}

void BoardReader::finish_json() {
  if (json_.empty()) return;
  const bool may_be_log = live_ && !names_pieces(json_);
  const std::size_t end = json_line_ + CharSet("\n").count(trimmed(json_)) + 1;
  std::vector<TextBoard> boards;
  try {
    boards = read_json_boards({source_, std::exchange(json_, {})}, json_line_, *problem_);
  } catch (const InputError&) {
    if (!may_be_log) throw;
  }
  for (std::size_t line = json_line_; boards.empty() && line < end; ++line)
    pass_over({.number = line});
  for (TextBoard& board : boards) hand_over(std::move(board));
}

bool BoardReader::take_sudoku(std::string_view line) {
  try {
    const std::string_view start = CharSet(" \t").all(line.substr(0, 1)) ? trimmed(line) : line;
    if (start.starts_with('#') || start.starts_with("//") || !read_sudoku_line(line, digits_))
      return false;
  } catch (const InputError& error) {
    if (live_ && line.size() < live_->squares()) return false;
    read_waiting(0, false);
    throw InputError(source_, number_, error.what());
  }
  read_waiting(0, false);
  const int n = digits_.size() == 81 ? 9 : 4;
  if (sudoku_sink_) {
    ++reading_.boards;
    sudoku_sink_(number_, n, digits_);
  } else {
    hand_over({problem_, {n, n}, filled_cells(n, digits_), number_});
  }
  return true;
}

void BoardReader::read_waiting(std::size_t keep, bool more) {
  std::size_t done = 0;
  while (waiting_.size() - done > keep) {
    const std::size_t lines = read_block(Lines(waiting_).subspan(done), more);
    if (lines == 0) break;
    done += lines;
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + done);
}

/// Decides what the lines at the front are. Returns how many it has dealt with.
std::size_t BoardReader::read_block(Lines lines, bool more) {
  const Line& first = lines[0];
  Block block = live_ && problem_ == &kNQueens ? read_column_lists(lines, true) : Block{};
  if (block.lines == 0) block = read_grid(lines, *problem_, more);
  if (block.waits) return 0;
  const int expected = live_ ? live_->n : titled_.shape.n;
  if (first.cells == "." && expected == 1)
    block = {1, {{problem_, {1, problem_->kinds(1)}, {}, first.number}}};
  // Beside a grid, "1 2 3 4" labels its columns. Elsewhere it is a list of them.
  const bool above_grid =
      lines.size() > 1 && (lines[1].kind == Line::Kind::row || kMark.any(lines[1].cells));
  const bool labels = first.kind == Line::Kind::labels && (above_grid || after_grid_);
  after_grid_ = !block.boards.empty();
  if (!live_ && problem_ == &kNQueens && block.lines == 0 && block.fault.empty() && !labels) {
    block = read_column_lists(lines, false);
    for (const Line& line : lines.first(block.rows)) pass_over(line);
    if (block.rows > 0) return block.rows;
  }
  const bool is_log = live_ && (std::ssize(first.cells) < expected ||
                                block.rows < std::max(2U, (expected - 1U) / 2));
  if (!block.fault.empty() && !is_log) throw InputError(source_, block.fault_line, block.fault);
  for (TextBoard& board : block.boards) hand_over(std::move(board));
  if (block.lines > 0) return block.lines;
  if (first.kind != Line::Kind::filler) pass_over(first);
  return 1;
}

void BoardReader::pass_over(const Line& line) {
  if (live_) return;
  if (names_pieces(line.text))
    throw InputError(source_, line.number, "this is part of no whole JSON");
  if (trimmed(line.text).starts_with("n = ")) titled_ = read_title(trimmed(line.text));
  std::vector<Range>& ranges = reading_.passed_over;
  if (ranges.empty() || ranges.back().last + 1 < line.number) ranges.push_back({line.number});
  ranges.back().last = line.number;
}

void BoardReader::hand_over(TextBoard board) {
  Shape& shape = board.shape;
  const TextBoard title = std::exchange(titled_, {});
  if ((title.shape.torus || title.shape.kinds != 0) && shape.n != title.shape.n && shape.n != 0) {
    throw InputError(source_, board.line, "this board is not of the size that its title gives");
  }
  shape.torus |= title.shape.torus;
  if (title.shape.kinds != 0) shape.kinds = title.shape.kinds;
  if (title.problem == &kNQueens && problem_ == &kPeaceable) {
    board = {&kNQueens, {shape.n, 1}, std::move(board.pieces), board.line};
  }
  if (live_) {
    const bool other_armies = kDigit.any(board.symbols) && shape.kinds != live_->kinds;
    const bool only_dots = board.pieces.empty() && shape.n > 2;
    if ((shape.n != 0 && shape.n != live_->n) || other_armies || only_dots) return;
    shape = *live_;
  }
  ++reading_.boards;
  sink_(std::move(board));
}

Reading BoardReader::read_all(const Text& text) {
  text.for_each_line([&](std::size_t /*number*/, std::string_view line) { push(line); });
  finish();
  return std::move(reading_);
}

Reading read_boards(const Text& text, const Problem& problem, const BoardSink& sink) {
  return BoardReader(text.source, problem, sink).read_all(text);
}

Reading read_sudokus(const Text& text, const SudokuSink& sink) {
  BoardReader reader(text.source, kSudoku, [&](const TextBoard& board) {
    const Shape shape{board.shape.n, board.shape.n};
    std::vector<std::uint8_t> digits(is_sudoku_side(shape.n) ? shape.squares() : 0);
    if (digits.empty()) throw InputError(text.source, board.line, R"("n" must be 4 or 9)");
    for (const Piece& cell : board.pieces) {
      if (!shape.admits(cell) || std::exchange(digits[shape.square(cell)], cell.kind + 1) != 0) {
        throw InputError(text.source, board.line, square_name(cell) + " cannot hold this digit");
      }
    }
    sink(board.line, shape.n, digits);
  });
  reader.sudoku_sink_ = sink;
  return reader.read_all(text);
}

Board read_one_board(const Text& text, const Task& task) {
  std::optional<Board> only;
  read_boards(text, *task.problem, [&](TextBoard board) {
    if (only) throw InputError(text.source, board.line, "a second board, where one is wanted");
    Task found{board.problem, task.goal, board.shape};
    if (found.shape.n == 0) found.shape.n = task.shape.n;
    if (found.shape.kinds == 0) found.shape.kinds = task.shape.kinds;
    found.shape.torus = task.shape.torus;  // the rules decide whether it holds there
    if (found.shape != task.shape) {
      throw InputError(text.source, board.line,
                       fmt::format("this board is for {}, but the task is {}", shape_text(found),
                                   shape_text(task)));
    }
    only = std::move(board.pieces);
  });
  if (!only) throw InputError(text.source + ": no board found");
  return std::move(*only);
}

}  // namespace truce
