// Many short anneals from random labels, in rounds that grow longer and more varied.
//
// A sweep relabels every line once. A round has three kinds of start, or on a torus the plain one:
//
//   symmetric  While hot, the board keeps a half-turn symmetry, which halves the free lines.
//   plain      No constraint. Some of the best boards have no symmetry.
//   tiled      A small torus is annealed first, and repeated across the board. With five or more
//              armies the best boards are often lattices, which rarely grow by themselves.
//
// Nothing depends on the clock, so a short run's boards are the first boards of a long run.
#include "search.hpp"

#include <algorithm>
#include <cmath>
#include <truce/random.hpp>

namespace truce::annealing {
namespace {

constexpr int kFirstRoundSweeps = 12;  ///< round r has sqrt(r) times as many
constexpr int kTiledSweeps = 64;       ///< for the torus, and again for the board

constexpr float kFirstHeat = 0.05F;  ///< the temperature at the start, relative to Board::share
constexpr float kCold = 0.2F;        ///< the temperature at the end, in queens
constexpr float kFirstSlack = 0.7F;  ///< how far past the goal an army still bids, relative to it
constexpr float kTightening = 0.4F;  ///< the final slack, relative to the first
constexpr float kVariety = 1.3F;     ///< later anneals are up to 1 + this times hotter or tighter
constexpr float kLeastDensity = 0.55F;  ///< the goal before any board is known: see Board::share

/// Falls geometrically from one value to another.
class Ramp {
 public:
  Ramp(float from, float to, int steps) : value_(from), ratio_(std::pow(to / from, 1.0F / steps)) {}
  float next() { return value_ *= ratio_; }

 private:
  float value_;
  float ratio_;
};

class Search {
 public:
  Search(Board board, Host host, Relabel relabel, std::uint64_t seed)
      : board_(board), host_(host), relabel_(relabel), random_(seed) {}

  std::int64_t run() {
    for (; going_; ++round_) {
      const int sweeps = static_cast<int>(kFirstRoundSweeps * std::sqrt(round_));
      const bool flat = !board_.torus;
      if (flat) anneal(Replicas(board_), sweeps, some_pairs());
      anneal(Replicas(board_), sweeps);
      for (int i = 0; flat && i < sweeps / kTiledSweeps; ++i) anneal(tiled(), kTiledSweeps);
    }
    return steps_ / std::ssize(kFamilies);
  }

 private:
  Replicas tiled() {
    const int period = board_.armies + random_.below(std::max(board_.n / 2 - board_.armies, 1));
    Replicas replicas(board_);
    replicas.tile(anneal(Replicas({period, board_.armies, true}), kTiledSweeps));
    return replicas;
  }

  /// In most symmetric boards, most armies are the image of another.
  int some_pairs() { return (board_.armies / 2) - random_.below((board_.armies / 4) + 1); }

  /// With `pairs` of armies to swap, the first half of the anneal is symmetric.
  Replicas anneal(Replicas replicas, int sweeps, int pairs = 0) {
    const float share = replicas.board.share();
    const float hot = kFirstHeat * share * variation();
    const float loose = kFirstSlack / variation();
    Ramp temperatures(hot, std::min(kCold, 0.7F * hot), sweeps);
    Ramp slacks(loose, loose * kTightening, sweeps);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      const float goal = density() * share * share;
      const float slack = goal * slacks.next();
      // At the goal, one more queen saves 2 x slack in energy.
      const Climate climate{.plenty = goal + slack, .temperature = 2 * slack * temperatures.next()};
      for (const Family family : kFamilies) {
        if (!going_) return replicas;
        const Leader leader = relabel_(replicas, family, climate, random_.next());
        ++steps_;
        if (replicas.board == board_) consider(replicas, leader);
        if (pairs > 0 && sweep < sweeps / 2) replicas.mirror(family, pairs);
        going_ = best_ < 0 || host_.keep_going();  // never return without a board
      }
    }
    return replicas;
  }

  void consider(const Replicas& replicas, Leader leader) {
    // Skip the first sweeps: on a small board they improve faster than they can be submitted.
    const int quiet_sweeps = std::min(kLargestBoard / board_.n, kFirstRoundSweeps / 2);
    if (leader.value <= best_ || steps_ < quiet_sweeps * std::ssize(kFamilies)) return;
    best_ = leader.value;
    host_.submit(replicas.labelling(leader.lane).board(board_.armies));
  }

  /// The goal (the best value plus one) over share^2, so that it applies to a tile too.
  [[nodiscard]] float density() const {
    return std::max(kLeastDensity, (best_ + 1) / (board_.share() * board_.share()));
  }

  /// A random factor: 1 in the first round, and from a wider range in each later one.
  float variation() { return 1 + (kVariety * random_.unit() * (1 - (1 / std::sqrt(round_)))); }

  Board board_;
  Host host_;
  Relabel relabel_;
  Random random_;
  std::int64_t round_ = 1;
  std::int64_t steps_ = 0;  ///< families relabelled
  int best_ = -1;
  bool going_ = true;
};

}  // namespace

std::int64_t search(Board board, Host host, Relabel relabel, std::uint64_t seed) {
  return Search(board, host, relabel, seed).run();
}

}  // namespace truce::annealing
