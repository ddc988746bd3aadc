#include "checker.hpp"

#include <stdexcept>

#include "sieve.hpp"

namespace truce::bounds {

Finding check(int n, int target, int part, int parts) {
  if (n < kSmallestBoard || n > kLargestBoard)
    throw std::invalid_argument("n must be from 2 to 32");
  if (target < 1) throw std::invalid_argument("the target must be at least 1");
  if (part < 0 || part >= parts) throw std::invalid_argument("the part must be below the parts");

  Finding finding;
  const Sieve sieve{target, [&](Pair pair) {
                      ++finding.near_misses;
                      finding.counterexample = decide(n, target, pair);
                      return finding.counterexample.has_value();
                    }};
  const std::vector<BlockClass> classes = block_classes(n);
  for (std::size_t i = part; i < classes.size(); i += parts) {
    const Sides sides = sides_of(n, classes[i].block);
    if (sieve.search(sides)) break;
    PairCount pairs = classes[i].size;
    for (const Side& side : sides) pairs *= side.choices.size();
    finding.pairs_ruled_out += pairs;
  }
  return finding;
}

}  // namespace truce::bounds
