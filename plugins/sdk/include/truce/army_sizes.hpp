// The sizes of two armies, as one value.
#pragma once

#include <algorithm>

namespace truce {

/// A number of queens for each army, or a change in those numbers.
struct ArmySizes {
  constexpr ArmySizes operator+(ArmySizes other) const {
    return {white + other.white, black + other.black};
  }
  constexpr ArmySizes operator-(ArmySizes other) const {
    return {white - other.white, black - other.black};
  }
  constexpr ArmySizes& operator+=(ArmySizes other) { return *this = *this + other; }
  constexpr bool operator==(const ArmySizes&) const = default;

  [[nodiscard]] constexpr int total() const { return white + black; }

  /// The value of the board: the size of the smaller army.
  [[nodiscard]] constexpr int value() const { return std::min(white, black); }

  int white = 0;
  int black = 0;
};

}  // namespace truce
