// The annealer's restarts. search.cpp explains them.
#pragma once

#include <cstdint>
#include <span>
#include <truce/solver.hpp>

#include "heat_bath.hpp"

namespace truce::annealing {

/// Submits each improved board until the budget ends. Returns the number of sweeps.
/// `start` is a board to improve, or empty.
std::int64_t search(Board board, std::span<const truce_piece> start, Host host, Relabel relabel,
                    std::uint64_t seed);

}  // namespace truce::annealing
