// Many labellings of one board, side by side, so that one vector instruction serves them all.
#pragma once

#include <array>
#include <cstdint>
#include <truce/labelling.hpp>
#include <vector>

namespace truce::annealing {

inline constexpr int kLanes = 32;
inline constexpr int kMostArmies = 8;
inline constexpr int kLargestBoard = 256;

/// One byte for each replica.
struct alignas(kLanes) Lanes : std::array<std::uint8_t, kLanes> {};

/// An army's label is one set bit, so the AND of some labels is the army that they agree on, or 0.
constexpr std::uint8_t label_of(int army) { return 1 << army; }

/// Lines are numbered as in `Labelling`.
enum Family { kRows, kCols, kDiagonals, kAntiDiagonals };
inline constexpr std::array kFamilies = {kRows, kCols, kDiagonals, kAntiDiagonals};

struct Board {
  [[nodiscard]] int lines(Family family) const { return family < kDiagonals ? n : (2 * n) - 1; }

  /// Lines this far apart are one line, wrapped round the torus.
  [[nodiscard]] int period(Family family) const { return torus ? n : lines(family); }

  /// Rows per army. A good army has between 0.55 and 1 times share^2 queens.
  [[nodiscard]] float share() const { return static_cast<float>(n) / armies; }

  bool operator==(const Board&) const = default;

  int n;
  int armies;
  bool torus;
};

struct Replicas {
  /// No line has a label yet.
  explicit Replicas(Board shape);

  /// Every replica has these labels.
  Replicas(Board shape, const Labelling& all);

  /// Repeats the labels of a smaller torus across this flat board.
  void tile(const Replicas& pattern);

  /// Makes the second half of a family the image of the first under a half turn of the board that
  /// swaps some pairs of armies: 0 and 1, 2 and 3, and so on. Any other army is its own image.
  void mirror(Family family, int pairs);

  /// One replica, once all its lines have labels.
  [[nodiscard]] Labelling labelling(int lane) const;

  Board board;
  std::array<std::vector<Lanes>, kFamilies.size()> labels;
  std::vector<Lanes> offers;  ///< the heat bath's scratch space: a count for each line and army
};

}  // namespace truce::annealing
