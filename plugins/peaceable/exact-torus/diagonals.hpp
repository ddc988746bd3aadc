// Decide one case, by meeting in the middle.
//
// List every colouring of each half of the diagonals, with the norm of its rows of the form. Two
// colourings are joined only if they have the right number of white diagonals and their norms add
// up to what the target needs. If the norm of the whole is enough too, the anti-diagonals are a
// knapsack problem, which is solved on the true numbers of queens.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <truce/labelling.hpp>
#include <vector>

#include "form.hpp"

namespace exact_torus {

class DiagonalSearch {
 public:
  DiagonalSearch(int n, Checkpoint checkpoint);

  /// A labelling in this case that has at least `target` queens a side, if there is one.
  std::optional<truce::Labelling> find(const Case& item, int target);

 private:
  /// A signed sum of rows of the form, padded with zeros to whole vectors.
  using Sum = std::array<std::int16_t, 32>;

  /// The vectors are indexed by the half's white diagonals, counted from its first.
  struct Half {
    Half(int first_line, int lines);
    void fill(const Form<int>& form, Sum start);

    int first;
    int size;
    std::vector<Sum> sums;
    std::vector<int> norms;
    std::vector<std::vector<Lines>> by_count;  ///< the colourings with 0, 1, ... white diagonals
  };

  int n_;
  Checkpoint checkpoint_;
  Half low_;
  Half high_;
};

}  // namespace exact_torus
