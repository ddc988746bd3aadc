#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "verifier/formats/board_reader.hpp"
#include "verifier/formats/grid_writer.hpp"
#include "verifier/problem.hpp"

namespace truce {
namespace {

std::vector<std::string> grids_in(const std::string& bytes) {
  std::vector<std::string> grids;
  read_boards(decode_text("test", bytes), kPeaceable, [&](const TextBoard& board) {
    write_grid(board.shape, board.pieces, kPeaceable.symbols, grids.emplace_back());
    std::erase(grids.back(), '\n');
  });
  return grids;
}

int below(int bound) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, bound)); }

template <typename... Texts>
std::string one_of(Texts... texts) {
  return std::array<const char*, sizeof...(texts)>{texts...}[below(sizeof...(texts))];
}

/// A board in one of the many ways in which people write one.
struct Written {
  std::string cells;
  std::vector<std::string> lines;
  int first_row = 0;
  int n = 0;

  std::string text() const {
    const std::string end = one_of("\n", "\r\n", "\r", "  \n");
    std::string joined = one_of("", "\xEF\xBB\xBF");
    for (const std::string& line : lines) joined += line + end;
    return joined;
  }
};

Written write_a_board() {
  Written board;
  board.n = 3 + below(8);
  const std::string empty = one_of(".", "-", "_");
  const std::string space = one_of("", " ", "\t");
  const std::string indent = one_of("", "    ");
  const bool framed = below(2) == 0;
  const std::string edge = indent + "+" + std::string(board.n * 2, '-') + "+";

  board.lines = {one_of("", "a(12)=21", "Solution 2, by A. Author:", "n = 8", "1.", "2024-01-02")};
  if (framed) board.lines.push_back(edge);
  board.first_row = std::ssize(board.lines);
  const int sure_row = below(board.n);
  for (int row = 0; row < board.n; ++row) {
    const std::string queen = one_of("W", "B", "w", "b");
    std::string line = indent + (framed ? "|" : "");
    for (int col = 0; col < board.n; ++col) {
      const bool occupied = row == sure_row ? col == 0 : col > 0 && below(4) == 0;
      board.cells += occupied ? upper(queen[0]) : '.';
      line += (occupied ? queen : empty) + space;
    }
    board.lines.push_back(line + (framed ? "|" : ""));
  }
  if (framed) board.lines.push_back(edge);
  board.lines.push_back(one_of("", "Found by hand, etc...", "(End)"));
  return board;
}

RC_GTEST_PROP(Grids, ReadTheSameInEveryLayout, ()) {
  for (int round = 0; round < 10; ++round) {
    const Written board = write_a_board();
    RC_ASSERT(grids_in(board.text()) == std::vector{board.cells});
  }
}

RC_GTEST_PROP(Grids, AreNeverReadWhenDamaged, ()) {
  for (int round = 0; round < 10; ++round) {
    Written board = write_a_board();
    const auto row = board.lines.begin() + board.first_row + below(board.n);
    const std::size_t square = row->find_last_of("._-WBwb");
    const int harm = below(3);
    if (harm == 0) row->erase(square, 1);
    if (harm == 1) (*row)[square] = '?';
    if (harm == 2) board.lines.erase(row);
    try {
      // Without its only queen, a board of dashes is just some rules.
      RC_ASSERT(grids_in(board.text()).empty());
    } catch (const InputError& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with("test:"));
    }
  }
}

TEST(Grids, ComeFromSpreadsheets) {
  for (const char separator : {',', ';', '\t'}) {
    std::string sheet = "Two boards,,,\n# ,,,\n,,,\nW,,,\n,,,B\n,,,\n,,,\n,W,,\n,,,B\n,,,\n,,,\n";
    sheet += ",,,\n,,,\n,,,\n,,,\n.,W,.\n,,\n.,.,.\n.,.,B\n";
    std::ranges::replace(sheet, ',', separator);
    EXPECT_THAT(grids_in(sheet),
                testing::ElementsAre("....W......B....", ".W.....B........", ".W......B"));
  }
  EXPECT_THAT(grids_in(R"("W","","")"
                       "\n,,\n,B,"),
              testing::ElementsAre("W......B."));
  EXPECT_THAT(grids_in("Title,,\n,,\n,,\n♕,,\n\n,,\n\n,♛,\n,,\n"),
              testing::ElementsAre("W......B."));
  EXPECT_THROW(grids_in(",,\nW,,\n,,B\n,,B\nW,,\n,,B\n,,\n"), InputError);
  EXPECT_THROW(grids_in("W,,,\n,,B\n,,,\n,,,\n"), InputError);
  EXPECT_THROW(grids_in("W,,,\n,,,B\n,,,\n"), InputError);
}

TEST(Text, ComesFromUtf16) {
  using namespace std::string_literals;
  EXPECT_EQ(decode_text("test", "\xFF\xFE\x55\x26\r\0\n\0"s).content, "♕\n");
  EXPECT_EQ(decode_text("test", "\xFE\xFF\x26\x55\0\n"s).content, "♕\n");
}

std::string puzzles_in(const std::string& bytes) {
  std::string digits;
  for (const std::uint8_t cell : kSudoku.read_puzzles(decode_text("test", bytes)).cells) {
    digits += static_cast<char>('0' + cell);
  }
  return digits;
}

TEST(Puzzles, ReadTheSameInEveryLayout) {
  for (const char* text :
       {"1.3..4.22..3.3.1", "name\tdigits\n4x4-a\t1030040220030301\t8\n",
        "quiz,answer\r\n1030040220030301,1234341221434321\r\n", "1\n1030040220030301",
        "10 30\n04 02\n- - + - -\n20 03\n03 01", "Grid 01\n1030\n0402\n2003\n0301\n",
        "# Two by two\n1 . | 3 .\n. 4 | . 2\n----+----\n2 . | . 3\n. 3 | . 1",
        "Title,,,\n,,,\na,1030040220030301,8,1\n,,,\n", "1,,3,\n,4,,2\n2,,,3\n,3,,1\n",
        "Title,,,\n,,,\n1,,3,\n,4,,2\n2,,,3\n,3,,1\n,,,\n",
        ",,,\n1,0,3,0\n0,4,0,2\n,,,\n2,0,0,3\n0,3,0,1\n"}) {
    EXPECT_EQ(puzzles_in(text), "1030040220030301") << text;
  }
}

RC_GTEST_PROP(Puzzles, ComeFromSpreadsheetsWithEmptyRowsOrAreRefused, ()) {
  std::string sheet = one_of("", "Title,,,\n");
  std::string digits;
  bool sure = true;

  for (int puzzles = 1 + below(3); puzzles > 0; --puzzles) {
    const std::string gap = one_of("", ",,,\n", ",,,\n,,,\n");
    sure &= !gap.empty() || digits.empty();
    sheet += gap;
    const int empty = below(8);
    sure &= empty != 0 && empty != 3;
    for (int row = 0; row < 4; ++row) {
      sheet += row == empty ? ",,,\n" : fmt::format("{},,,\n", row + 1);
      digits += fmt::format("{}000", row == empty ? 0 : row + 1);
    }
  }
  try {
    RC_ASSERT(puzzles_in(sheet + one_of("", ",,,\n")) == digits);
  } catch (const InputError& error) {
    RC_ASSERT(!sure && std::string_view(error.what()).starts_with("test:"));
  }
}

TEST(Puzzles, OfDigitsAndDotsReadAsWithAnyOtherBlank) {
  for (int cell = 0; cell < 81; ++cell) {
    for (const char symbol : std::string_view("/059:-x,O\xB2")) {
      const auto read = [&](char blank) -> std::string {
        std::string line(81, blank);
        line[(cell + 1) % 81] = '7';
        line[cell] = symbol;
        try {
          return puzzles_in(line);
        } catch (const InputError&) {
          return "refused";
        }
      };
      EXPECT_EQ(read('.'), read('_')) << cell << symbol;
    }
  }
}

TEST(Puzzles, AreRefusedWithTheirLine) {
  using testing::StartsWith;
  using testing::ThrowsMessage;
  const auto refuses = [](const char* text, const char* message) {
    EXPECT_THAT([&] { puzzles_in(text); }, ThrowsMessage<InputError>(StartsWith(message)));
  };
  refuses("\n1.3..4.22..3.3.", "test:2: 15 cells");
  refuses("1.3..4.22..3.3?1", "test:1: cell 15");
  refuses("1.3..4.22..3.3.1\n1.3..4.22..3.3. is the one from last week's paper",
          "test:2: 15 cells");
  refuses("1.3..4.22..3.3.1 1.3..4.22..3.3..", "test:1: two puzzles on one line");
  refuses("11..............", "test:1: clashing clues: (0,0) and (0,1) both hold 1");
  refuses(",,,\n1,,3,\n,4,,2\n2,,,3\n,,,\n", "test:1: a grid could begin here or at line 2");
  refuses("1,\xB2,3,4\n,4,,2\n2,,,3\n,3,,1\n", "test:1: square 2");
  refuses(",1,,3,,,,,,9\n", "test:1: 10 cells");
  refuses("1030\n0402\n2003\n", "test:3: the board from line 1 ends here");
}

}  // namespace
}  // namespace truce
