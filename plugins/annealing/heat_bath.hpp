#pragma once

#include "replicas.hpp"

namespace truce::annealing {

struct Climate {
  float temperature;  ///< in queens
  float balance;      ///< the cost of an army's squared distance from the mean size
};

/// Draws a new label for every line of every replica, and leaves `replicas.sizes` exact.
template <int Bits>
void sweep(Replicas& replicas, Climate climate, Random& random);

}  // namespace truce::annealing
