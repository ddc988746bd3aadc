// Sudoku by exact graph colouring, in Brelaz's DSATUR order.
//
// Colour next the vertex with the fewest colours left, and of those the one with the most
// uncoloured neighbours; try each of its colours, and go back when a vertex has none. The search
// sees vertices and edges only, not rows or boxes, so it cannot tell that a digit has one place
// left in a unit. A step is a few dozen operations on sets of vertices, but sparse puzzles need
// many steps.
#include <truce/solver.hpp>
#include <utility>

#include "../common/answers.hpp"
#include "../common/cell_set.hpp"
#include "../common/graph.hpp"

namespace truce::sudoku {
namespace {

class Colourer {
 public:
  Colourer(Graph& graph, Answers& answers)
      : graph_(graph), answers_(answers), allowed_(graph.allowed()) {}

  /// Tries every way to colour the rest. Returns false once no more are wanted.
  bool colour(CellSet uncoloured) {
    if (uncoloured == 0) return answers_.add([&] { return graph_.board(colouring_); });

    const auto [tightest, choices] = most_saturated(uncoloured);
    if (choices == 0) return true;
    if (choices > 1 && !answers_.may_guess()) return false;

    // Forced vertices may go in any order, so they need no tie-break.
    const int vertex = choices == 1 ? first_of(tightest) : best_connected(tightest, uncoloured);
    for (int c = 0; c < graph_.colours(); ++c) {
      const CellSet allowed = allowed_[c];
      if ((allowed & only(vertex)) == 0) continue;
      allowed_[c] &= ~graph_.neighbours(vertex);
      colouring_[c] ^= only(vertex);
      if (!colour(uncoloured ^ only(vertex))) return false;
      colouring_[c] ^= only(vertex);
      allowed_[c] = allowed;
    }
    return true;
  }

 private:
  struct Saturated {
    CellSet vertices;
    int choices;
  };

  /// The vertices with the fewest colours left, found by counting for all of them at once.
  [[nodiscard]] Saturated most_saturated(CellSet uncoloured) const {
    SetsByColour enough;  // for each colour, the vertices with at least `choices` colours below it
    enough.fill(uncoloured);
    for (int choices = 0;; ++choices) {
      CellSet more = 0;
      for (int c = 0; c < kMaxSize; ++c) {
        const CellSet with_one_more = std::exchange(enough[c], more) & allowed_[c];
        more |= with_one_more;
      }
      if (more != uncoloured) return {uncoloured & ~more, choices};
    }
  }

  [[nodiscard]] int best_connected(CellSet among, CellSet uncoloured) const {
    int best = 0;
    int most = -1;
    for_each_cell(among, [&](int vertex) {
      const int degree = size_of(graph_.neighbours(vertex) & uncoloured);
      if (degree > most) {
        best = vertex;
        most = degree;
      }
    });
    return best;
  }

  Graph& graph_;
  Answers& answers_;
  SetsByColour allowed_;
  SetsByColour colouring_{};
};

void solve(const truce_task& task, Host host) {
  Graph graph(task);
  Answers answers(task, host);
  Colourer(graph, answers).colour(graph.vertices());
  answers.finish();
}

}  // namespace
}  // namespace truce::sudoku

const truce_plugin truce_entry = truce::make_plugin<truce::sudoku::is_sudoku, truce::sudoku::solve>(
    "sudoku-colouring", "Sudoku as exact graph colouring, in DSATUR order");
