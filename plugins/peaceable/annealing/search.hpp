// The annealer's restarts. search.cpp explains them.
#pragma once

#include <cstdint>
#include <truce/solver.hpp>

#include "heat_bath.hpp"

namespace truce::annealing {

/// Submits ever better boards until the host calls time. Returns how many sweeps it made.
std::int64_t search(Board board, Host host, Relabel relabel, std::uint64_t seed);

}  // namespace truce::annealing
