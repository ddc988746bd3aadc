// Many labellings of one board, side by side, so that one vector instruction serves them all.
#pragma once

#include <array>
#include <cstdint>
#include <truce/labelling.hpp>
#include <truce/random.hpp>
#include <vector>

namespace truce::annealing {

inline constexpr int kLanes = 32;
inline constexpr int kMostArmies = 8;

/// One value for each replica.
template <typename Value>
struct alignas(kLanes) Lanes : std::array<Value, kLanes> {};

/// An army as one set bit, so that the AND of some labels is the army that they agree on, or 0.
using Label = std::uint8_t;

enum Family { kRows, kCols, kDiagonals, kAntiDiagonals };
inline constexpr std::array kFamilies = {kRows, kCols, kDiagonals, kAntiDiagonals};

struct Board {
  int n;
  int armies;
  bool torus;

  [[nodiscard]] int lines(Family family) const { return family < kDiagonals ? n : (2 * n) - 1; }
  /// Lines this far apart are one line.
  [[nodiscard]] int period(Family family) const { return torus ? n : lines(family); }
};

struct Replicas {
  /// Labels every line at random.
  Replicas(Board shape, Random& random);

  [[nodiscard]] Labelling labelling(int lane) const;

  Board board;
  std::array<std::vector<Lanes<Label>>, kFamilies.size()> labels;
  std::array<Lanes<float>, kMostArmies> sizes{};
};

}  // namespace truce::annealing
