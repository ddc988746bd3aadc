// Decide one pair, by branch and bound over the colours of its diagonals.
//
// This is the same bound in 32 bits, levelled for longer and with the weights tuned to the pair.
// The signs of the sums suggest a colour for every diagonal, which is often the board we seek. A
// node costs some tens of microseconds.
#pragma once

#include <array>
#include <optional>
#include <truce/labelling.hpp>

#include "split.hpp"

namespace exact {

class DiagonalSearch {
 public:
  DiagonalSearch(int n, Checkpoint checkpoint);

  /// A labelling with these rows and columns and at least `target` queens a side, if there is one.
  std::optional<truce::Labelling> find(Pair pair, int target);

  /// Whether the last search had to branch.
  bool branched() const { return branched_; }

 private:
  enum class Outlook { kFound, kRuledOut, kOpen };

  bool search(int white_weight, int fixed_count);
  Outlook bound(int& white_weight, int fixed_count);
  ByArmy suggested_armies() const;
  std::optional<int> most_doubtful_diagonal() const;
  bool is_white(int diagonal) const { return split_.sum(diagonal) > 0; }
  truce::Labelling labelling(Pair pair) const;

  Split<int> split_;
  Checkpoint checkpoint_;
  int n_;
  int target_ = 0;
  ByArmy candidates_;
  std::array<bool, kDiagonals> fixed_{};
  bool branched_ = false;
};

}  // namespace exact
