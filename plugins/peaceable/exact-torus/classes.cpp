#include "classes.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace exact_torus {
namespace {

Lines multiplied(int n, Lines lines, int factor) {
  Lines image = 0;
  for (int line = 0; line < n; ++line) {
    if (contains(lines, line)) image |= Lines{1} << (line * factor % n);
  }
  return image;
}

/// Marks the members of a bracelet as seen, and returns how many were new.
int mark_bracelet(int n, Lines lines, std::vector<bool>& seen) {
  int size = 0;
  for (const Lines side : {lines, multiplied(n, lines, n - 1)}) {
    for (int steps = 0; steps < n; ++steps) {
      const Lines member = rotated(n, side, steps);
      if (!seen[member]) ++size;
      seen[member] = true;
    }
  }
  return size;
}

Class mark_class(int n, Lines lines, std::vector<bool>& seen) {
  Class bracelets;
  for (int factor = 1; factor <= n; ++factor) {
    if (std::gcd(factor, n) != 1) continue;
    const Lines image = multiplied(n, lines, factor);
    for (const Lines member : {image, all_lines(n) & ~image}) {
      if (!seen[member]) bracelets.push_back({member, mark_bracelet(n, member, seen)});
    }
  }
  return bracelets;
}

}  // namespace

std::vector<Class> classes_of(int n, const Checkpoint& checkpoint) {
  std::vector<Class> classes;
  std::vector<bool> seen(std::size_t{1} << n);
  for (Lines lines = 0; lines <= all_lines(n); ++lines) {
    if (lines % (1 << 12) == 0) checkpoint();
    if (!seen[lines]) classes.push_back(mark_class(n, lines, seen));
  }
  std::ranges::stable_sort(classes, {}, [n](const Class& bracelets) {
    return std::abs(2 * std::popcount(bracelets.front().lines) - n);
  });
  return classes;
}

}  // namespace exact_torus
