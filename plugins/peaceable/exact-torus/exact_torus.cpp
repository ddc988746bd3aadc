// Find the best board on a torus, or prove that a target cannot be met, by covering all 4^n ways to
// colour the rows and columns.
//
//   classes.hpp    drops the symmetric copies among those pairs
//   form.hpp       turns a pair and a number of white diagonals into a bilinear form
//   sieve.cpp      bounds that form, which rules out nearly every case when n is odd
//   diagonals.hpp  decides each case that is left
#include <cstdint>
#include <limits>
#include <truce/vectors.hpp>
#include <vector>

#include "classes.hpp"
#include "diagonals.hpp"
#include "sieve.hpp"

namespace exact_torus {
namespace {

constexpr truce_option kOptions[] = {
    {"target", "0", "find a board with this many queens a side or rule it out; 0: find the best"},
    {"parts", "1", "how many parts to split the search into"},
    {"part", "0", "the part to search, from 0 to parts - 1"},
    truce::kVectorBitsOption,
    {},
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
      if (maximising_) {
        host_.submit({});  // On a large board, a short budget ends before the first case.
        target_ = 1;
      }
      search_classes();
      if (parts_ == 1) host_.report("upper_bound", target_ - 1);
    } catch (const Stop& stop) {
      exhausted = stop.target_met;
    }
    host_.report("exhausted", exhausted ? 1 : 0);
    host_.report("pairs", pairs_);
    host_.report("near_misses", near_misses_);
  }

 private:
  struct Stop {
    bool target_met;
  };

  void checkpoint() const {
    if (!host_.keep_going()) throw Stop{.target_met = false};
  }

  void search_classes() {
    const auto sieve = truce::with_widest_vectors(host_, [this](auto bits) {
      return make_sieve<bits>(n_, [this](const Case& item) { decide(item); });
    });
    const std::vector<Class> classes = classes_of(n_, [this] { checkpoint(); });
    for (std::size_t index = part_; index < classes.size(); index += parts_) {
      std::int64_t covered = 0;
      for_each_pair(classes, index, [&](Pair pair, std::int64_t copies) {
        checkpoint();
        sieve->add(pair, target_);
        covered += copies;
      });
      sieve->flush();
      pairs_ += covered;
    }
  }

  void decide(const Case& item) {
    while (const auto labelling = diagonals_.find(item, target_)) {
      const std::vector<truce_piece> board = labelling->board();
      host_.submit(board);
      if (!maximising_) throw Stop{.target_met = true};
      target_ = static_cast<int>(board.size() / 2) + 1;
    }
    ++near_misses_;
  }

  DiagonalSearch diagonals_;
  truce::Host host_;
  int n_;
  int parts_;
  int part_;
  int target_;
  bool maximising_;
  std::int64_t pairs_ = 0;
  std::int64_t near_misses_ = 0;
};

bool supports(const truce_task& task) {
  return task.problem == TRUCE_PEACEABLE && task.goal == TRUCE_BEST && task.kinds == 2 &&
         (task.flags & TRUCE_TORUS) != 0 && task.n <= kMaxSize;
}

void solve(const truce_task& task, truce::Host host) { Search(task.n, host).run(); }

}  // namespace
}  // namespace exact_torus

const truce_plugin truce_entry = truce::make_plugin<exact_torus::supports, exact_torus::solve>(
    "exact-torus", "finds the best board on a torus and proves it, or rules a target out",
    exact_torus::kOptions);
