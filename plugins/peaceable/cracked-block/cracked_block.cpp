// Selcoe's cracked block: the four pentagons of ../common, with one black anti-diagonal running
// through the white band just past the middle seam.
//
// Moving a seam trades a whole line of white queens for a whole line of black ones, which is too
// coarse to balance the armies at many odd n. The crack swaps two lines of nearly equal length
// instead, and so trades one or two queens.
#include <algorithm>
#include <truce/solver.hpp>

#include "../common/sweep.hpp"

namespace truce::blobs {
namespace {

/// Selcoe's own pattern, for n = 16k + 4.
Shape selcoe(int n) {
  Shape shape = Shape::ideal(n);
  shape.seams[1] = n - 2;
  shape.crack = n - 1;
  return shape;
}

/// Selcoe's crack is one line from the seam. From n = 69, two or three lines can gain a queen.
int crack_depth(int n) { return std::clamp(n / 32, 1, 3); }

bool supports(const truce_task& task) {
  return is_two_flat_armies(task) && task.n >= 16 && task.n <= Profile::kMaxSize;
}

void solve(const truce_task& task, Host host) {
  if (task.n % 16 == 4) {
    host.submit(selcoe(task.n).labelling(task.n).board());
  } else {
    Sweep(task.n, crack_depth(task.n), host).run();
  }
}

}  // namespace
}  // namespace truce::blobs

const truce_plugin truce_entry = truce::make_plugin<truce::blobs::supports, truce::blobs::solve>(
    "cracked-block", "Selcoe's cracked pentagons; two armies, n = 16 to 4096");
