// Drop the symmetric copies among the 4^n pairs.
//
// These maps take legal boards to legal boards with the same armies:
//
//   - rotating or reflecting the rows alone, or the columns alone;
//   - multiplying both coordinates by a number that is prime to n, or swapping the colours;
//   - swapping the rows with the columns.
//
// Sets of lines that differ by the first kind form a bracelet, and bracelets that differ by the
// second kind form a class. The third kind puts the rows in the earlier class, the second moves
// them to its first bracelet, and the first picks one member of each bracelet. For prime n that
// leaves about 4^n / 8n^3 pairs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lines.hpp"

namespace exact_torus {

struct Bracelet {
  Lines lines;  ///< one member
  int size;     ///< the number of members
};

using Class = std::vector<Bracelet>;

/// All 2^n sets of lines. The most evenly coloured come first, as they give good boards early.
std::vector<Class> classes_of(int n, const Checkpoint& checkpoint);

/// Calls `visit(pair, copies)` for each pair that is left with its rows in the class `index`.
/// Over all the classes, the copies add up to 4^n.
void for_each_pair(std::span<const Class> classes, std::size_t index, auto visit) {
  const Lines rows = classes[index].front().lines;
  std::int64_t row_copies = 0;
  for (const Bracelet bracelet : classes[index]) row_copies += bracelet.size;

  for (std::size_t other = index; other < classes.size(); ++other) {
    const int orders = other == index ? 1 : 2;
    for (const Bracelet cols : classes[other]) {
      visit(Pair{rows, cols.lines}, orders * row_copies * cols.size);
    }
  }
}

}  // namespace exact_torus
