// The annealer's one move. heat_bath.cpp explains it.
#pragma once

#include <cstdint>

#include "replicas.hpp"

namespace truce::annealing {

/// The energy of a labelling is the sum over armies of (queens short of `plenty`) squared.
struct Climate {
  float plenty;
  float temperature;  ///< in units of energy
};

/// The replica whose smallest army is largest, and the first such.
struct Leader {
  int lane;
  int value;
};

/// Draws a new label for every line of one family, in every replica.
template <int Bits>
Leader relabel(Replicas& replicas, Family family, Climate climate, std::uint32_t seed);

using Relabel = Leader (*)(Replicas&, Family, Climate, std::uint32_t);

}  // namespace truce::annealing
