// A state-vector simulation of Grover's search for a proper colouring.
//
// Each vertex has a register that starts in an even superposition of the colours that the clues
// allow it. Neither the oracle nor the diffusion (a reflection about that starting state) leaves
// the span of those assignments or makes an amplitude complex, so one real number for each allowed
// assignment is the whole state. An iteration costs two passes over them.
#pragma once

#include <cstddef>
#include <truce/random.hpp>
#include <vector>

#include "../common/graph.hpp"

namespace truce::sudoku {

/// The ways to give every vertex a colour that the clues allow, numbered in mixed radix.
class Assignments {
 public:
  explicit Assignments(const Graph& graph);

  /// How many there are. It is a real number because it can reach 9^81.
  [[nodiscard]] double count() const;

  [[nodiscard]] SetsByColour colouring(std::size_t assignment) const;

  /// The oracle's predicate: no edge joins two vertices of one colour.
  [[nodiscard]] bool is_proper(std::size_t assignment) const;

 private:
  struct Register {
    int vertex;
    CellSet neighbours;
    std::vector<int> colours;
  };

  /// Whether `accept(register, colour)` holds for every register; it stops at the first that fails.
  template <typename Accept>
  bool all_registers(std::size_t assignment, Accept accept) const;

  std::vector<Register> registers_;
};

class Simulator {
 public:
  /// There must be at least one assignment, and few enough to hold in memory.
  explicit Simulator(const Assignments& assignments);

  /// Resets to the even superposition.
  void prepare();

  /// The oracle, then the diffusion.
  void iterate();

  /// Draws an assignment by its squared amplitude. Prepare again afterwards.
  [[nodiscard]] std::size_t measure(Random& random) const;

  /// The chance of measuring a proper colouring. No device could read this, so it is for reports
  /// and tests and never steers the search.
  [[nodiscard]] double success_probability() const;

 private:
  std::vector<double> amplitudes_;
  std::vector<std::size_t> marked_;  ///< where the oracle's diagonal is -1
};

}  // namespace truce::sudoku
