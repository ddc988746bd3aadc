// A small annealer over line labels, with two options for the tuners to set.
#include <array>
#include <cmath>
#include <truce/army_sizes.hpp>
#include <truce/labelling.hpp>
#include <truce/random.hpp>
#include <truce/solver.hpp>

namespace {

constexpr truce_option kOptions[] = {
    {"temperature", "1", "at the start of each anneal, in queens"},
    {"sweeps", "20", "the length of each anneal, in flips per line"},
    {},
};

truce::ArmySizes armies_of(const truce::Labelling& labels) {
  truce::ArmySizes armies{};
  labels.for_each_queen(
      [&](int, int, truce::Army army) { ++(army == truce::kWhite ? armies.white : armies.black); });
  return armies;
}

void solve(const truce_task& task, truce::Host host) {
  const double temperature = host.option("temperature", 0.0, 100.0);
  const int steps = host.option("sweeps", 1, 10'000) * 6 * task.n;
  truce::Random random(task.seed);
  truce::Labelling labels(task.n);
  const std::array families = {&labels.rows, &labels.cols, &labels.diagonals,
                               &labels.anti_diagonals};
  double height = 0;
  int best = -1;
  for (int step = 0; best < 0 || host.keep_going(); step = (step + 1) % steps) {
    auto& family = *families[random.below(4)];
    truce::Army& line = family[random.below(static_cast<int>(family.size()))];
    line ^= 1;
    const truce::ArmySizes armies = armies_of(labels);
    if (armies.value() > best) {
      best = armies.value();
      host.submit(labels.board());
    }
    const double next = std::sqrt(armies.white * armies.black);
    if (next >= height + (temperature * (steps - step) / steps * std::log(random.unit()))) {
      height = next;
    } else {
      line ^= 1;
    }
  }
}

}  // namespace

const truce_plugin truce_entry = truce::make_plugin<truce::is_two_flat_armies, solve>(
    "tunable", "anneals line labels, with options to tune", kOptions);
