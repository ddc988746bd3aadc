// N-Queens as an integer program, solved by CBC.
//
// One binary variable a square; at most one queen a row, column and diagonal; maximise the queens.
// Each board found is then forbidden by a no-good cut, until no board of n queens is left. Every
// search has to pass all the earlier boards again, so each column of the first row's queen has a
// program of its own, with an n-th of the cuts. Even so, listing suits only n up to 9.
#include <CbcEventHandler.hpp>
#include <CbcModel.hpp>
#include <CoinPackedVector.hpp>
#include <OsiClpSolverInterface.hpp>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <truce/solver.hpp>
#include <vector>

namespace truce::mip {
namespace {

/// CBC can be stopped only between nodes, and beyond this size a node takes too long.
constexpr int kMaxSize = 64;

/// Branches whose bound is this far short of n queens are dropped. Any margin below 1 admits just
/// the full boards; a small one prunes most, and this is still 10^5 times CBC's LP tolerance.
constexpr double kMargin = 0.01;

using Board = std::vector<truce_piece>;

/// Stops CBC when the host says so.
class Deadline : public CbcEventHandler {
 public:
  Deadline(Host host, bool& passed) : host_(host), passed_(&passed) {}

  using CbcEventHandler::event;
  CbcAction event(CbcEvent which) override {
    if (which != node || host_.keep_going()) return noAction;
    *passed_ = true;
    return stop;
  }

  [[nodiscard]] CbcEventHandler* clone() const override { return new Deadline(*this); }

 private:
  Host host_;
  bool* passed_;
};

/// The boards whose first row has its queen in one given column.
class Program {
 public:
  Program(int n, int first_col, Host host) : n_(n), host_(host) {
    relaxation_.messageHandler()->setLogLevel(0);
    std::vector<Board> lines(6 * n);
    for (int row = 0; row < n; ++row) {
      for (int col = 0; col < n; ++col) {
        relaxation_.addCol(CoinPackedVector(), 0, 1, /*obj=*/-1);  // CBC minimises
        relaxation_.setInteger(variable(row, col));
        for (const int line : {row, n + col, (3 * n) + col - row, (4 * n) + row + col}) {
          lines[line].push_back({row, col, 0});
        }
      }
    }
    for (const Board& line : lines) {
      if (!line.empty()) allow_at_most(1, line);
    }
    relaxation_.setColLower(variable(0, first_col), 1);
    relaxation_.initialSolve();
  }

  /// A board of n queens that was not returned before; empty if none is left or time ran out.
  Board next_board() {
    out_of_time_ = !host_.keep_going();
    if (out_of_time_) return {};

    CbcModel search(relaxation_);
    search.setLogLevel(0);
    search.setNumberStrong(0);  // every open node has the same bound, so probing gains nothing
    search.setNumberBeforeTrust(0);
    search.setCutoff(kMargin - n_);
    const Deadline deadline(host_, out_of_time_);
    search.passInEventHandler(&deadline);
    search.branchAndBound();
    nodes_ += search.getNodeCount();

    if (search.bestSolution() == nullptr) {
      if (out_of_time_ || search.isProvenInfeasible()) return {};
      throw std::runtime_error("CBC gave up without a board or a proof");
    }
    Board board = read(search.bestSolution());
    allow_at_most(n_ - 1, board);
    return board;
  }

  [[nodiscard]] bool out_of_time() const { return out_of_time_; }
  [[nodiscard]] std::int64_t nodes() const { return nodes_; }

 private:
  [[nodiscard]] int variable(int row, int col) const { return (row * n_) + col; }

  void allow_at_most(int queens, std::span<const truce_piece> squares) {
    CoinPackedVector sum;
    for (const truce_piece& square : squares) sum.insert(variable(square.row, square.col), 1);
    relaxation_.addRow(sum, -relaxation_.getInfinity(), queens);
  }

  [[nodiscard]] Board read(const double* values) const {
    Board board;
    for (int row = 0; row < n_; ++row) {
      for (int col = 0; col < n_; ++col) {
        if (values[variable(row, col)] > 0.5) board.push_back({row, col, 0});
      }
    }
    return board;
  }

  int n_;
  Host host_;
  OsiClpSolverInterface relaxation_;
  bool out_of_time_ = false;
  std::int64_t nodes_ = 0;
};

bool supports(const truce_task& task) {
  return task.problem == TRUCE_NQUEENS && task.flags == 0 && task.n <= kMaxSize;
}

void solve(const truce_task& task, Host host) {
  const std::uint64_t limit = task.goal == TRUCE_BEST ? 1 : task.max_solutions;
  std::uint64_t found = 0;
  std::int64_t nodes = 0;
  bool cut_short = false;
  const auto wants_more = [&] { return limit == 0 || found < limit; };

  for (int col = 0; col < task.n && wants_more() && !cut_short; ++col) {
    Program program(task.n, col, host);
    for (; wants_more(); ++found) {
      const Board board = program.next_board();
      if (board.empty()) break;
      host.submit(board);
    }
    cut_short = wants_more() && program.out_of_time();
    nodes += program.nodes();
  }

  if (!cut_short && task.goal == TRUCE_COUNT)
    host.report("count", static_cast<std::int64_t>(found));
  host.report("exhausted", cut_short ? 0 : 1);
  host.report("nodes", nodes);
}

}  // namespace
}  // namespace truce::mip

const truce_plugin truce_entry = truce::make_plugin<truce::mip::supports, truce::mip::solve>(
    "nqueens-mip", "N-Queens as an integer program on CBC; n to 64");
