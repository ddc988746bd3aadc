// Ruin and recreate: from a random board, rebuild one corner after another.
//
// A rebuilt board replaces the old one unless it is clearly worse. No corner can mend a poor
// overall layout, so a board that has stopped improving gives way to a new random one. Given a
// start board, the search begins there, and returns to its best board after each random one.
#include <cstdint>
#include <optional>
#include <span>
#include <truce/random.hpp>
#include <truce/solver.hpp>

#include "position.hpp"
#include "rebuild.hpp"

namespace truce::ruin {
namespace {

constexpr int kMaxSize = 256;
constexpr int kPatience = 50;  // corners without a new peak, before starting afresh
constexpr double kShake = 0.3;
constexpr double kTolerancePerRow = 1.0 / 24;  // the fitness that a rebuild may lose

class Search {
 public:
  Search(const truce_task& task, Host host)
      : n_(task.n), host_(host), random_(task.seed), current_(n_), candidate_(n_) {}

  void start_from(std::span<const truce_piece> start) {
    host_.submit(start);
    best_value_ = static_cast<int>(start.size()) / 2;
    Labelling labels(n_);
    labels.claim_lines(start);
    incumbent_.emplace(labels);
  }

  void run() {
    do {
      if (incumbent_) {
        current_ = *incumbent_;
        rebuild_corners();
      }
      start_afresh();
      rebuild_corners();
    } while (host_.keep_going());
    host_.report("rebuilds", rebuilds_);
  }

 private:
  void start_afresh() {
    rebuild({0, n_, 0, n_}, /*shake=*/0.5);
    current_ = candidate_;
  }

  void rebuild_corners() {
    double peak = fitness(current_.armies());
    for (int stale = 0; stale < kPatience && host_.keep_going(); ++stale) {
      const double height = rebuild(Region::random_corner(n_, random_), kShake);
      if (height >= fitness(current_.armies()) - (kTolerancePerRow * n_)) current_ = candidate_;
      if (height > peak) {
        peak = height;
        stale = 0;
      }
    }
  }

  /// Makes the candidate from the current board, and returns its fitness.
  double rebuild(Region region, double shake) {
    ++rebuilds_;
    candidate_ = current_;
    recreate(candidate_, ruin(current_, region, random_), shake, random_);
    if (candidate_.armies().value() > best_value_) {
      if (incumbent_) incumbent_ = candidate_;
      best_value_ = candidate_.armies().value();
      host_.submit(candidate_.labelling().board());
    }
    return fitness(candidate_.armies());
  }

  int n_;
  Host host_;
  Random random_;
  Position current_;
  Position candidate_;
  std::optional<Position> incumbent_;  ///< the best board, kept only if there was a start board
  int best_value_ = -1;
  std::int64_t rebuilds_ = 0;
};

bool supports(const truce_task& task) { return is_two_flat_armies(task) && task.n <= kMaxSize; }

void solve(const truce_task& task, Host host) {
  Search search(task, host);
  if (const auto start = start_board(task); !start.empty()) search.start_from(start);
  search.run();
}

}  // namespace
}  // namespace truce::ruin

const truce_plugin truce_entry = truce::make_plugin<truce::ruin::supports, truce::ruin::solve>(
    "ruin-recreate", "rebuilds one corner, over and over; two armies, n to 256");
