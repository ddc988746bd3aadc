// Many short anneals from random labels, in rounds that grow longer and more varied.
//
// A sweep relabels every line once. A round has three kinds of start, or on a torus the plain one:
//
//   symmetric  While hot, the board keeps a half-turn symmetry, which halves the free lines.
//   plain      No constraint. Some of the best boards have no symmetry.
//   tiled      A small torus is annealed first, and repeated across the board. With five or more
//              armies the best boards are often lattices, which rarely grow by themselves.
//
// Given a start board, each round first reheats the best board so far a few times, to a random
// temperature: a low one repairs the board, and a high one keeps only its outline.
//
// Nothing depends on the clock, so a short run's boards are the first boards of a long run.
#include "search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <truce/random.hpp>

namespace truce::annealing {
namespace {

constexpr int kFirstRoundSweeps = 12;  ///< round r has sqrt(r) times as many
constexpr int kReheats = 4;            ///< in each round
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

  void start_from(std::span<const truce_piece> start) {
    host_.submit(start);
    best_ = static_cast<int>(start.size()) / board_.armies;
    incumbent_.emplace(board_.n).claim_lines(start, board_.torus);
  }

  std::int64_t run() {
    for (; going_; ++round_) {
      const int sweeps = static_cast<int>(kFirstRoundSweeps * std::sqrt(round_));
      const bool flat = !board_.torus;
      for (int i = 0; incumbent_ && i < kReheats; ++i) {
        anneal(Replicas(board_, *incumbent_), sweeps, /*pairs=*/0, /*heat=*/1 - random_.unit());
      }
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

  /// With `pairs` of armies to swap, the first half of the anneal is symmetric. `heat` scales the
  /// first temperature.
  Replicas anneal(Replicas replicas, int sweeps, int pairs = 0, float heat = 1) {
    const float share = replicas.board.share();
    const float hot = heat * kFirstHeat * share * variation();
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
    // Equal boards replace the incumbent too, so that the reheats drift along a plateau.
    if (incumbent_ && leader.value >= best_) incumbent_ = replicas.labelling(leader.lane);
    // Skip the first sweeps: on a small board they improve faster than they can be submitted.
    const int quiet_sweeps = std::min(kLargestBoard / board_.n, kFirstRoundSweeps / 2);
    const bool quiet = !incumbent_ && steps_ < quiet_sweeps * std::ssize(kFamilies);
    if (leader.value <= best_ || quiet) return;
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
  std::optional<Labelling> incumbent_;  ///< the best board, kept only if there was a start board
  bool going_ = true;
};

}  // namespace

std::int64_t search(Board board, std::span<const truce_piece> start, Host host, Relabel relabel,
                    std::uint64_t seed) {
  Search search(board, host, relabel, seed);
  if (!start.empty()) search.start_from(start);
  return search.run();
}

}  // namespace truce::annealing
