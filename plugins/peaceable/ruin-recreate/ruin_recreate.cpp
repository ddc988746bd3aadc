// Ruin and recreate: from a random board, rebuild one corner after another.
//
// A rebuilt board replaces the old one unless it is clearly worse. No corner can mend a poor
// overall layout, so a board that has stopped improving gives way to a new random one.
#include <cstdint>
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

  void run() {
    do {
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
  int best_value_ = -1;
  std::int64_t rebuilds_ = 0;
};

bool supports(const truce_task& task) { return is_two_flat_armies(task) && task.n <= kMaxSize; }

void solve(const truce_task& task, Host host) { Search(task, host).run(); }

}  // namespace
}  // namespace truce::ruin

const truce_plugin truce_entry = truce::make_plugin<truce::ruin::supports, truce::ruin::solve>(
    "ruin-recreate", "rebuilds one corner, over and over; two armies, n to 256");
