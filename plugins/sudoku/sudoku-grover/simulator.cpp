#include "simulator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace truce::sudoku {

Assignments::Assignments(const Graph& graph) {
  for_each_cell(graph.vertices(), [&](int vertex) {
    Register& added = registers_.emplace_back(Register{vertex, graph.neighbours(vertex), {}});
    for (int colour = 0; colour < graph.colours(); ++colour) {
      if (graph.allowed()[colour] & only(vertex)) added.colours.push_back(colour);
    }
  });
}

double Assignments::count() const {
  double count = 1;
  for (const Register& each : registers_) count *= each.colours.size();
  return count;
}

template <typename Accept>
bool Assignments::all_registers(std::size_t assignment, Accept accept) const {
  for (const Register& each : registers_) {
    if (!accept(each, each.colours[assignment % each.colours.size()])) return false;
    assignment /= each.colours.size();
  }
  return true;
}

SetsByColour Assignments::colouring(std::size_t assignment) const {
  SetsByColour colouring{};
  all_registers(assignment, [&](const Register& each, int colour) {
    colouring[colour] |= only(each.vertex);
    return true;
  });
  return colouring;
}

bool Assignments::is_proper(std::size_t assignment) const {
  SetsByColour forbidden{};
  return all_registers(assignment, [&](const Register& each, int colour) {
    forbidden[colour] |= each.neighbours;
    return (forbidden[colour] & only(each.vertex)) == 0;
  });
}

Simulator::Simulator(const Assignments& assignments)
    : amplitudes_(static_cast<std::size_t>(assignments.count())) {
  for (std::size_t assignment = 0; assignment < amplitudes_.size(); ++assignment) {
    if (assignments.is_proper(assignment)) marked_.push_back(assignment);
  }
  prepare();
}

void Simulator::prepare() { std::ranges::fill(amplitudes_, 1 / std::sqrt(amplitudes_.size())); }

void Simulator::iterate() {
  for (const std::size_t assignment : marked_) amplitudes_[assignment] *= -1;

  const double mean = std::reduce(amplitudes_.begin(), amplitudes_.end()) / amplitudes_.size();
  for (double& amplitude : amplitudes_) amplitude = (2 * mean) - amplitude;
}

std::size_t Simulator::measure(Random& random) const {
  double chance = random.unit();
  std::size_t assignment = 0;
  for (; assignment + 1 < amplitudes_.size(); ++assignment) {
    chance -= amplitudes_[assignment] * amplitudes_[assignment];
    if (chance < 0) break;
  }
  return assignment;
}

double Simulator::success_probability() const {
  double probability = 0;
  for (const std::size_t assignment : marked_) {
    probability += amplitudes_[assignment] * amplitudes_[assignment];
  }
  return probability;
}

}  // namespace truce::sudoku
