// Seeded randomness that is the same with every compiler and standard library, which the
// distributions of <random> are not.
#pragma once

#include <cstdint>
#include <limits>

namespace truce {

/// SplitMix64 (Steele, Lea and Flood 2014): one word of state, so seeding costs nothing.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// A whole number from 0 to `bound` - 1.
  constexpr int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }

  /// A real number in [0, 1).
  constexpr double unit() {
    constexpr int kBits = std::numeric_limits<double>::digits;
    return static_cast<double>(next() >> (64 - kBits)) / (std::uint64_t{1} << kBits);
  }

 private:
  std::uint64_t state_;
};

}  // namespace truce
