// Sudoku, 4 x 4 and 9 x 9: every cell filled, the clues kept, no digit twice in a unit.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "verifier/problem.hpp"
#include "verifier/sudoku_text.hpp"

namespace truce {
namespace {

constexpr int kMostCells = 81;

/// The box of each cell, in reading order.
constexpr std::array<std::uint8_t, kMostCells> box_table(int side) {
  std::array<std::uint8_t, kMostCells> boxes{};
  const int n = side * side;
  for (int cell = 0; cell < n * n; ++cell) {
    boxes[cell] = (cell / n / side * side) + (cell % n / side);
  }
  return boxes;
}

int box_of(const Shape& shape, const Piece& cell) {
  static constexpr std::array kBoxes = {box_table(2), box_table(3)};
  return kBoxes[shape.n == 9][shape.square(cell)];
}

/// Names two of `cells` that put one digit in a row, column or box.
Verdict explain_repeat(const Shape& shape, BoardView cells) {
  for (const Piece& b : cells) {
    for (const Piece& a : BoardView(cells.data(), &b)) {
      if (a.kind != b.kind) continue;
      std::string_view unit;
      if (box_of(shape, a) == box_of(shape, b)) unit = "box";
      if (a.col == b.col) unit = "column";
      if (a.row == b.row) unit = "row";
      if (unit.empty()) continue;
      return {0,
              fmt::format("{} and {} both hold {} and share a {}", square_name(a), square_name(b),
                          a.kind + 1, unit),
              {a, b}};
    }
  }
  return {0, "a digit is repeated"};
}

/// Whether no unit holds a digit twice. The units of a digit are 27 bits of one word.
bool digits_agree(const Shape& shape, BoardView cells) {
  std::array<std::uint32_t, 9> units_of_digit{};
  std::uint32_t repeats = 0;
  for (const Piece& cell : cells) {
    const std::uint32_t units =
        (1U << cell.row) | (1U << (9 + cell.col)) | (1U << (18 + box_of(shape, cell)));
    repeats |= units_of_digit[cell.kind] & units;
    units_of_digit[cell.kind] |= units;
  }
  return repeats == 0;
}

Verdict check(const Shape& shape, BoardView cells, Clues clues) {
  std::array<std::uint8_t, kMostCells> digits{};
  for (const Piece& cell : cells) {
    if (!shape.admits(cell)) return reject_stray(shape, cell);
    if (std::exchange(digits[shape.square(cell)], cell.kind + 1) != 0) {
      return {0, fmt::format("{} is used twice", square_name(cell)), {cell}};
    }
  }
  if (!digits_agree(shape, cells)) return explain_repeat(shape, cells);

  const auto cell_at = [&](int i) { return Piece{i / shape.n, i % shape.n, digits[i] - 1}; };
  if (cells.size() != shape.squares()) {
    const Piece blank = cell_at(std::ranges::find(digits, 0) - digits.begin());
    return {0, fmt::format("{} is blank", square_name(blank)), {blank}};
  }
  // Without a branch on each clue, which no processor could predict.
  const auto changed = [&](std::size_t i) { return (clues[i] != 0) & (clues[i] != digits[i]); };
  std::uint8_t changes = 0;
  for (std::size_t i = 0; i < clues.size(); ++i) changes |= changed(i);
  for (std::size_t i = 0; changes != 0; ++i) {
    if (!changed(i)) continue;
    return {0,
            fmt::format("{} holds {}, but the clue there is {}", square_name(cell_at(i)), digits[i],
                        clues[i]),
            {cell_at(i)}};
  }
  return {1};
}

std::string objection(const Shape& shape, Goal /*goal*/) {
  if ((shape.n == 4 || shape.n == 9) && shape.kinds == shape.n && !shape.torus) return {};
  return "a Sudoku is a flat 4 x 4 or 9 x 9 grid, with as many digits";
}

/// The filled cells of a grid, written to the front of `room`.
BoardView filled_cells(int n, Clues grid, std::array<Piece, kMostCells>& room) {
  std::size_t count = 0;
  for (int row = 0; row < n; ++row) {
    for (int col = 0; col < n; ++col) {
      room[count] = {row, col, grid[(row * n) + col] - 1};
      count += room[count].kind >= 0;
    }
  }
  return {room.data(), count};
}

void read_boards(const Text& text, const BoardSink& sink) {
  std::array<Piece, kMostCells> room;
  read_sudoku_grids(text, [&](std::size_t line, int n, Clues grid) {
    const BoardView cells = filled_cells(n, grid, room);
    sink({{n, n}, {cells.begin(), cells.end()}, line});
  });
}

Puzzles read_puzzles(const Text& text) {
  Puzzles puzzles;
  puzzles.cells.reserve(text.content.size());
  std::array<Piece, kMostCells> room;
  read_sudoku_grids(text, [&](std::size_t line, int n, Clues grid) {
    if (puzzles.n != 0 && n != puzzles.n) {
      throw InputError(text.source, line,
                       fmt::format("a {0} x {0} puzzle among {1} x {1} ones: give each size a "
                                   "file of its own",
                                   n, puzzles.n));
    }
    const BoardView clues = filled_cells(n, grid, room);
    if (!digits_agree({n, n}, clues)) {
      throw InputError(text.source, line, "clashing clues: " + explain_repeat({n, n}, clues).fault);
    }
    puzzles.n = n;
    puzzles.cells.insert(puzzles.cells.end(), grid.begin(), grid.end());
  });
  if (puzzles.n == 0) throw InputError(text.source + ": no puzzle found");
  return puzzles;
}

void put_digits(const Shape& shape, BoardView cells, char* line) {
  const Shape local = shape;  // a store through char* could otherwise change it
  for (const Piece cell : cells) line[local.square(cell)] = static_cast<char>('1' + cell.kind);
}

void write_digits(const Shape& shape, BoardView cells, std::string& line) {
  line.resize(shape.squares());
  put_digits(shape, cells, line.data());
}

Board read_digits(const Shape& shape, std::string_view line) {
  Board cells;
  for (int i = 0; const char digit : line) {
    cells.push_back({i / shape.n, i % shape.n, digit - '1'});
    ++i;
  }
  return cells;
}

void print(const Shape& shape, BoardView cells, std::string& out) {
  const std::size_t start = out.size();
  out.append(shape.squares() + 1, '\n');
  put_digits(shape, cells, &out[start]);
}

}  // namespace

constinit const Problem kSudoku = {
    .id = 3,
    .name = "sudoku",
    .symbols = "123456789",
    .has_queens = false,
    .kinds = [](int n) { return n; },
    .objection = objection,
    .check = check,
    .read_boards = read_boards,
    .print = print,
    .read_puzzles = read_puzzles,
    .notation = Notation{write_digits, read_digits},
};

}  // namespace truce
