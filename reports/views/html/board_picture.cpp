// Square (row, col) is centred on the point (col, row), so that paths need no fractions.
#include "reports/views/html/board_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace truce {
namespace {

/// Past this size, a run of queens is drawn as one bar, and squares are not drawn at all.
constexpr int kLargestInDetail = 64;

constexpr const char* kLightSquare = "#cfc8b8";
constexpr const char* kDarkSquare = "#bbb3a1";
constexpr const char* kInk = "#17181c";
constexpr const char* kAlarm = "#c4001a";

/// White and black, then Okabe and Ito's colours, which colour-blind readers can tell apart.
/// More than two armies carry their letters as well.
constexpr std::array kArmyColours = {"#ffffff", kInk,      "#d55e00", "#009e73",
                                     "#f0e442", "#56b4e9", "#cc79a7", "#0072b2"};

void add_stroke(Element svg, const std::string& path, const char* colour, double width,
                const char* cap = "round") {
  if (path.empty()) return;
  svg.add("path", {{"d", path},
                   {"fill", "none"},
                   {"stroke", colour},
                   {"stroke-width", width},
                   {"stroke-linecap", cap}});
}

std::string outline(int n) { return fmt::format("M-.5-.5h{0}v{0}h-{0}z", n); }

void add_squares(Element svg, int n, bool chequered) {
  svg.add("path", {{"d", outline(n)}, {"fill", chequered ? kLightSquare : "#fbfaf7"}});
  if (!chequered || n > kLargestInDetail) return;
  // Stripes one way and the other, with the overlaps left out.
  std::string stripes;
  for (int i = 0; i + 1 < n; i += 2) {
    stripes += fmt::format("M-.5 {0}.5h{1}v1h-{1}zM{0}.5-.5v{1}h1v-{1}z", i, n);
  }
  svg.add("path", {{"d", stripes}, {"fill", kDarkSquare}, {"fill-rule", "evenodd"}});
}

void add_boxes(Element svg, int n) {
  const auto side = static_cast<int>(std::lround(std::sqrt(n)));
  std::array<std::string, 2> lines;
  for (int i = 0; i <= n; ++i) {
    lines[i % side == 0] += fmt::format("M-.5 {0}h{1}M{0} -.5v{1}", i - 0.5, n);
  }
  add_stroke(svg, lines[0], kDarkSquare, 0.03);
  add_stroke(svg, lines[1], kInk, 0.07);
}

void add_symbol(Element group, const Piece& piece, char symbol, const char* colour) {
  group.add("text", {{"x", 10 * piece.col}, {"y", (10 * piece.row) + 2}, {"fill", colour}})
      .text({&symbol, 1});
}

/// Browsers lay out very small text badly, so it is set large and scaled down.
Element add_lettering(Element svg, double size) {
  return svg.add("g", {{"transform", "scale(.1)"},
                       {"font-size", size},
                       {"font-family", "sans-serif"},
                       {"text-anchor", "middle"}});
}

void add_queens(Element svg, const Problem& problem, const Shape& shape, BoardView queens) {
  const bool detailed = shape.n <= kLargestInDetail;
  std::vector<std::string> armies(shape.kinds);
  for (auto queen = queens.begin(); queen != queens.end();) {
    const Piece first = *queen++;
    int more = 0;
    while (!detailed && queen != queens.end() &&
           *queen == Piece{first.row, first.col + more + 1, first.kind}) {
      ++queen;
      ++more;
    }
    armies[first.kind] += fmt::format("M{} {}h{}", first.col, first.row, more);
  }
  for (int kind = 0; kind < shape.kinds; ++kind) {
    const char* colour = shape.kinds == 1 ? kInk : kArmyColours[kind % kArmyColours.size()];
    if (detailed) add_stroke(svg, armies[kind], kInk, 0.84);
    add_stroke(svg, armies[kind], colour, detailed ? 0.7 : 1.05, detailed ? "round" : "square");
  }
  if (!detailed || shape.kinds <= 2) return;
  const Element letters = add_lettering(svg, 5.5);
  for (const Piece& queen : queens) {
    const bool dark = queen.kind % 8 == 1 || queen.kind % 8 == 7;
    add_symbol(letters, queen, problem.symbols[queen.kind], dark ? "#fff" : kInk);
  }
}

void add_digits(Element svg, const Problem& problem, const Shape& shape, BoardView cells,
                Clues clues) {
  add_boxes(svg, shape.n);
  const Element digits = add_lettering(svg, 6.5);
  for (const Piece& cell : cells) {
    const bool given = clues.empty() || clues[shape.square(cell)] != 0;
    add_symbol(digits, cell, problem.symbols[cell.kind], given ? kInk : "#0072b2");
  }
}

/// The whole row, column or diagonal through two pieces; on a torus, all the way round.
std::string shared_line(const Shape& shape, const Piece& a, const Piece& b, bool diagonals) {
  const int n = shape.n;
  if (a.row == b.row) return fmt::format("M-.5 {}h{}", a.row, n);
  if (a.col == b.col) return fmt::format("M{} -.5v{}", a.col, n);
  for (const int slope : {1, -1}) {
    const auto col_at = [&](int row) {
      const int col = a.col + (slope * (row - a.row));
      return shape.torus ? (col + n) % n : col;
    };
    if (!diagonals || col_at(b.row) != b.col) continue;
    std::string path;
    for (int row = 0; row < n; ++row) {
      if (!shape.has_square({row, col_at(row)})) continue;
      path += fmt::format("M{} {}l{} 1", col_at(row) - (slope * 0.5), row - 0.5, slope);
    }
    return path;
  }
  return fmt::format("M{} {}L{} {}", a.col, a.row, b.col, b.row);
}

void add_fault(Element svg, const Problem& problem, const Shape& shape, BoardView culprits) {
  const double pen = std::max(shape.n, 8) / 120.0;
  if (culprits.size() == 2) {
    add_stroke(svg, shared_line(shape, culprits[0], culprits[1], problem.has_queens), kAlarm, pen);
  }
  for (const Piece& culprit : culprits) {
    if (!shape.has_square(culprit)) continue;
    svg.add("circle", {{"cx", culprit.col},
                       {"cy", culprit.row},
                       {"r", std::max(0.5, 2.5 * pen)},
                       {"fill", "none"},
                       {"stroke", kAlarm},
                       {"stroke-width", pen}});
  }
}

}  // namespace

void add_board_picture(Element parent, const Problem& problem, const Shape& shape, BoardView board,
                       BoardView culprits, Clues clues) {
  Board pieces;
  std::ranges::copy_if(board, std::back_inserter(pieces),
                       [&](const Piece& piece) { return shape.admits(piece); });
  std::ranges::sort(pieces, {}, [&](const Piece& piece) { return shape.square(piece); });

  const Element svg = parent.add(
      "svg",
      {{"xmlns", "http://www.w3.org/2000/svg"},
       {"viewBox", fmt::format("-.5 -.5 {0} {0}", shape.n)},
       {"role", "img"},
       {"aria-label", fmt::format("A {0} by {0} board with {1} pieces", shape.n, pieces.size())}});
  add_squares(svg, shape.n, problem.has_queens);
  if (problem.has_queens) {
    add_queens(svg, problem, shape, pieces);
  } else {
    add_digits(svg, problem, shape, pieces, clues);
  }
  // Without squares behind them, white queens at the edge would fade into the page.
  if (shape.n > kLargestInDetail) add_stroke(svg, outline(shape.n), kDarkSquare, shape.n / 100.0);
  add_fault(svg, problem, shape, culprits);
}

std::string board_svg(const Problem& problem, const Shape& shape, BoardView board,
                      BoardView culprits) {
  const pugi::xml_document document;
  add_board_picture(Element(document.root()), problem, shape, board, culprits);
  return Element(document.root()).markup() + '\n';
}

}  // namespace truce
