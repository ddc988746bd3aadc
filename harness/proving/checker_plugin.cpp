// The checker of verifier/bounds behind the plugin ABI, so that the engine can run its parts on all
// cores or on a cluster, save them and resume them. reports/analysis/proof.cpp reads its figures.
#include <truce/solver.hpp>
#include <vector>

#include "verifier/bounds/checker.hpp"

namespace {

namespace bounds = truce::bounds;

constexpr truce_option kOptions[] = {
    {"target", "1", "the size of army to rule out"},
    {"parts", "1", "how many parts the proof has"},
    {"part", "0", "the part to check, from 0"},
    {},
};

bool supports(const truce_task& task) {
  return truce::is_two_flat_armies(task) && task.n >= bounds::kSmallestBoard &&
         task.n <= bounds::kLargestBoard;
}

std::vector<truce_piece> equal_armies(const bounds::Armies& armies) {
  std::vector<truce_piece> board;
  for (std::size_t i = 0; i < armies.white.size() && i < armies.black.size(); ++i) {
    board.push_back({armies.white[i].row, armies.white[i].column, 0});
    board.push_back({armies.black[i].row, armies.black[i].column, 1});
  }
  return board;
}

void solve(const truce_task& task, truce::Host host) {
  const int target = host.option("target", 1, INT32_MAX);
  const int parts = host.option("parts", 1, INT32_MAX);
  const bounds::Finding finding =
      bounds::check(task.n, target, host.option("part", 0, parts - 1), parts);
  host.report("pairs_high", finding.pairs_ruled_out >> 32);
  host.report("pairs_low", finding.pairs_ruled_out & UINT32_MAX);
  host.report("near_misses", finding.near_misses);
  host.report("ruled_out", finding.counterexample ? 0 : 1);
  host.submit(equal_armies(finding.counterexample.value_or(bounds::Armies{})));
}

}  // namespace

const truce_plugin truce_entry =
    truce::make_plugin<supports, solve>("checker", "Checks one part of a bound", kOptions);
