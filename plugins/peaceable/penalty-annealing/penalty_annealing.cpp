// The classic annealer, after Karpov: queens on squares, scored by the smaller army less a penalty
// for each attacking pair. It is the baseline for the solvers that label lines.
//
// A line changes hands only when its queens leave one by one, which a high penalty prevents. So the
// penalty starts very low, letting two crowded armies find their territories, and rises as the
// temperature falls. Each cooling starts from an empty board and is longer than the last.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <truce/random.hpp>
#include <truce/solver.hpp>

#include "battlefield.hpp"

namespace truce::penalty {
namespace {

/// Both in queens a side.
struct Climate {
  double penalty;
  double temperature;
};

constexpr Climate kFirst = {.penalty = 0.06, .temperature = 0.13};
constexpr Climate kLast = {.penalty = 0.5, .temperature = 0.045};
constexpr Climate kQuench = {.penalty = 1.5, .temperature = 0.05};  // an attack always costs more
constexpr double kTunedSize = 30;  // longer lines hold more queens, and need a lower first penalty
constexpr int kStages = 64;
constexpr int kQuenchStages = 4;
constexpr int kLongestCooling = 256;  // in rounds for each square
constexpr int kQueenMovesPerRound = 8;

Climate climate_at(int stage, int n) {
  if (stage >= kStages - kQuenchStages) return kQuench;
  const double progress = static_cast<double>(stage) / (kStages - kQuenchStages);
  const auto between = [&](double from, double to) { return from * std::pow(to / from, progress); };
  const double gentlest = kFirst.penalty * std::min(1.0, kTunedSize / n);
  return {between(gentlest, kLast.penalty), between(kFirst.temperature, kLast.temperature)};
}

class Annealer {
 public:
  Annealer(const truce_task& task, Host host) : n_(task.n), host_(host), random_(task.seed) {
    for (int i = 0; i < kNoiseLevels; ++i) noise_[i] = -std::log((i + 0.5) / kNoiseLevels);
  }

  void run() {
    for (int length = 2; cool(length);) length = std::min(2 * length, kLongestCooling);
    host_.report("rounds", rounds_);
  }

 private:
  static constexpr int kNoiseLevels = 512;
  static constexpr int kRoundsPerPoll = 64;

  /// Returns false once the budget has ended.
  bool cool(int length) {
    Battlefield field(n_);
    for (int stage = 0; stage < kStages; ++stage) {
      const Climate climate = climate_at(stage, n_);
      for (int round = 0; round <= length * n_ * n_ / kStages; ++round) {
        play_round(field, climate);
        if (++rounds_ % kRoundsPerPoll == 0 && !host_.keep_going()) return false;
      }
    }
    return true;
  }

  /// The kinds of move take turns, which is easier on the branch predictor than drawing them.
  void play_round(Battlefield& field, Climate climate) {
    const auto metropolis = [&](int army_gain, int attack_gain) {
      const double loss = (climate.penalty * attack_gain) - army_gain;
      return loss < climate.temperature * noise_[random_.below(kNoiseLevels)];
    };
    for (int i = 0; i < kQueenMovesPerRound; ++i) field.move_queen(random_, metropolis);
    field.swap_colours(random_, metropolis);
    field.dismiss(random_, metropolis);
    field.recruit(random_, metropolis);
    if (field.attacks() == 0 && field.army_size() > best_value_) {
      best_value_ = field.army_size();
      host_.submit(field.board());
    }
  }

  int n_;
  Host host_;
  Random random_;
  std::array<double, kNoiseLevels> noise_{};  ///< evenly spaced quantiles of the exponential law
  int best_value_ = -1;
  std::int64_t rounds_ = 0;
};

bool supports(const truce_task& task) {
  return is_two_flat_armies(task) && task.n <= Battlefield::kMaxSize;
}

void solve(const truce_task& task, Host host) { Annealer(task, host).run(); }

}  // namespace
}  // namespace truce::penalty

const truce_plugin truce_entry =
    truce::make_plugin<truce::penalty::supports, truce::penalty::solve>(
        "penalty-annealing", "the baseline: anneals queens on squares; two armies, n to 256");
