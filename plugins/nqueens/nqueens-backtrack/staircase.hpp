// One solution for any n from 4, in O(n) and with no search.
//
// Queens a knight's move apart form two staircases, one on the odd columns and one on the even.
// They share a diagonal only when n is 2 or 3 modulo 6, and moving a few queens fixes that.
#pragma once

#include <truce/plugin.h>

#include <algorithm>
#include <vector>

namespace truce::nqueens {

inline std::vector<truce_piece> staircase(int n) {
  std::vector<int> cols;
  cols.reserve(n);
  for (int col = 1; col < n; col += 2) cols.push_back(col);
  for (int col = 0; col < n; col += 2) cols.push_back(col);

  const auto second = cols.begin() + (n / 2);
  if (n % 6 == 2) {
    std::iter_swap(second, second + 1);
    std::rotate(second + 2, second + 3, cols.end());
  } else if (n % 6 == 3) {
    std::rotate(cols.begin(), cols.begin() + 1, second);
    std::rotate(second, second + 2, cols.end());
  }

  std::vector<truce_piece> queens(n);
  for (int row = 0; row < n; ++row) queens[row] = {row, cols[row], 0};
  return queens;
}

}  // namespace truce::nqueens
