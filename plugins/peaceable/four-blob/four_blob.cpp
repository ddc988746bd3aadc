// Ainley's four pentagons, with their eight integers swept. The method is in ../common.
#include <truce/solver.hpp>

#include "../common/sweep.hpp"

namespace truce::blobs {
namespace {

bool supports(const truce_task& task) {
  return is_two_flat_armies(task) && task.n >= 3 && task.n <= Profile::kMaxSize;
}

void solve(const truce_task& task, Host host) { Sweep(task.n, /*crack_depth=*/0, host).run(); }

}  // namespace
}  // namespace truce::blobs

const truce_plugin truce_entry = truce::make_plugin<truce::blobs::supports, truce::blobs::solve>(
    "four-blob", "sweeps Ainley's four pentagons; two armies, n = 3 to 4096");
