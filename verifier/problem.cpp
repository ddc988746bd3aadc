#include "verifier/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace truce {
namespace {

constexpr std::array kProblems = {&kPeaceable, &kNQueens, &kSudoku};

}  // namespace

std::vector<std::string> problem_names() {
  std::vector<std::string> names(kProblems.size());
  std::ranges::transform(kProblems, names.begin(), &Problem::name);
  return names;
}

const Problem* find_problem(std::string_view name) {
  const auto* const found = std::ranges::find(kProblems, name, &Problem::name);
  return found == kProblems.end() ? nullptr : *found;
}

std::string Task::objection() const {
  if (shape.n < 1 || shape.n > kMaxN) {
    return fmt::format("n must be from 1 to {}, not {}", kMaxN, shape.n);
  }
  if (puzzles && puzzles->n != shape.n) {
    return fmt::format("the puzzles are {0} x {0}, but n is {1}", puzzles->n, shape.n);
  }
  if (goal != Goal::best && problem->has_better_and_worse_boards()) {
    return fmt::format("{} boards cannot be listed or counted", problem->name);
  }
  return problem->objection(shape, goal);
}

}  // namespace truce
