// Find the best board, or prove that a target cannot be met, by covering all 4^n ways to colour the
// rows and columns.
//
//   blocks.hpp     cuts those pairs into blocks and drops the symmetric copies
//   split.hpp      bounds what the diagonals can make of a pair
//   seams.hpp      divides that bound among the four quadrants
//   table.hpp      tabulates each quadrant, with about 2^n n^2 entries in all the blocks together
//   sieve.cpp      finds the few pairs of a block that the tables do not rule out
//   diagonals.hpp  decides each of those
#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <truce/vectors.hpp>
#include <utility>
#include <vector>

#include "diagonals.hpp"
#include "sieve.hpp"

namespace exact {
namespace {

constexpr truce_option kOptions[] = {
    {"target", "0", "find a board with this many queens a side or rule it out; 0: find the best"},
    {"parts", "1", "how many parts to split the search into"},
    {"part", "0", "the part to search, from 0 to parts - 1"},
    truce::kVectorBitsOption,
    {},
};

/// What a search has done, for an audit.
class Ledger {
 public:
  void cover(std::int64_t pairs) {
    pairs_low_ += pairs;
    pairs_high_ += pairs_low_ / kLowLimit;
    pairs_low_ %= kLowLimit;
  }

  void rule_out(Pair pair, bool by_branching) {
    ++near_misses_;
    if (by_branching && ++branched_ <= kMaxListed) listed_.push_back(pair);
  }

  void report(truce::Host host) const {
    host.report("pairs_high", pairs_high_);
    host.report("pairs_low", pairs_low_);
    host.report("near_misses", near_misses_);
    host.report("branched", branched_);
    for (int i = 0; const Pair pair : listed_) {
      host.report(("branched_" + std::to_string(i++)).c_str(), static_cast<std::int64_t>(pair));
    }
  }

 private:
  /// 4^32 does not fit in one reported number.
  static constexpr std::int64_t kLowLimit = std::int64_t{1} << 32;
  /// A trial keeps at most 64 reported numbers.
  static constexpr int kMaxListed = 56;

  std::int64_t pairs_high_ = 0;
  std::int64_t pairs_low_ = 0;
  std::int64_t near_misses_ = 0;
  std::int64_t branched_ = 0;
  std::vector<Pair> listed_;
};

class Search {
 public:
  Search(int n, truce::Host host)
      : diagonals_(n, [this] { checkpoint(); }),
        host_(host),
        n_(n),
        parts_(host.option("parts", 1, std::numeric_limits<int>::max())),
        part_(host.option("part", 0, parts_ - 1)),
        target_(host.option("target", 0, kMaxSize * kMaxSize / 2)),
        maximising_(target_ == 0) {}

  void run() {
    bool exhausted = true;
    try {
      if (maximising_) start_near_the_best_known();
      search_blocks();
      if (parts_ == 1) host_.report("upper_bound", target_ - 1);
    } catch (const Stop& stop) {
      exhausted = stop.target_met;
    }
    host_.report("exhausted", exhausted ? 1 : 0);
    ledger_.report(host_);
  }

 private:
  struct Stop {
    bool target_met;
  };

  /// Only an easy target leaves this many pairs of a block. They are then decided at once.
  static constexpr std::size_t kMaxWaiting = 1 << 16;

  void checkpoint() const {
    if (!host_.keep_going()) throw Stop{.target_met = false};
  }

  /// The sieve needs a high target to be quick, so first try rows and columns like those of
  /// Ainley's boards: the top half white, and the second and fourth quarters of the columns.
  void start_near_the_best_known() {
    target_ = 1;
    for (int nudges = 0; nudges < 3 * 3 * 3 * 3; ++nudges) {
      auto edge = [this, left = nudges](int quarters) mutable {
        const int nudge = (std::exchange(left, left / 3) + 1) % 3 - 1;
        return std::clamp((quarters * n_ + 2) / 4 + nudge, 0, n_);
      };
      Pair pair = rows_between(0, edge(2));
      for (const int quarters : {1, 2, 3}) pair ^= cols_between(edge(quarters), n_);
      decide(pair);
    }
    ledger_ = {};
  }

  void search_blocks() {
    const auto sieve = truce::with_widest_vectors(
        host_, [this](auto bits) { return make_sieve<bits>(n_, [this] { checkpoint(); }); });
    int index = 0;
    for_each_block_class(n_, [&](Block block, int class_size) {
      if (index++ % parts_ != part_) return;
      checkpoint();
      const Patterns patterns = patterns_of(n_, block);
      sieve->sift(patterns, target_, [this](Pair pair) {
        waiting_.insert(pair);
        if (waiting_.size() == kMaxWaiting) decide_waiting();
      });
      decide_waiting();
      ledger_.cover(class_size * size_of(patterns));
    });
  }

  /// The sieve's order depends on the vector width. Sorting makes every width find the same board.
  void decide_waiting() {
    for (const Pair pair : std::exchange(waiting_, {})) decide(pair);
  }

  void decide(Pair pair) {
    while (const auto labelling = diagonals_.find(pair, target_)) {
      const std::vector<truce_piece> board = labelling->board();
      host_.submit(board);
      if (!maximising_) throw Stop{.target_met = true};
      target_ = static_cast<int>(board.size() / 2) + 1;
    }
    ledger_.rule_out(pair, diagonals_.branched());
  }

  DiagonalSearch diagonals_;
  Ledger ledger_;
  std::set<Pair> waiting_;
  truce::Host host_;
  int n_;
  int parts_;
  int part_;
  int target_;
  bool maximising_;
};

bool supports(const truce_task& task) {
  return truce::is_two_flat_armies(task) && task.n <= kMaxSize;
}

void solve(const truce_task& task, truce::Host host) { Search(task.n, host).run(); }

}  // namespace
}  // namespace exact

const truce_plugin truce_entry = truce::make_plugin<exact::supports, exact::solve>(
    "exact", "finds the best board and proves it, or rules a target out", exact::kOptions);
