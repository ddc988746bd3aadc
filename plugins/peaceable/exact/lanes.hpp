// Vectors of 16-bit integers with a pair in each lane, and why they cannot overflow.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <truce/vectors.hpp>
#include <utility>

#include "split.hpp"

namespace exact {

using Lane = std::int16_t;
using Lanes = Lane __attribute__((vector_size(truce::kVectorBits / 8)));
inline constexpr int kLaneBits = 16;
inline constexpr int kLanes = sizeof(Lanes) / sizeof(Lane);

/// The two weights add up to at most this.
inline constexpr int kMaxWeight = 256;
/// A transfer is half the difference between the shares on two stretches of one diagonal.
inline constexpr int kMaxTransfer = kMaxSize * kMaxWeight / 2;
/// In a quadrant, a diagonal has half a board of shares and two transfers. A whole one has less.
inline constexpr int kMaxSum = kMaxSize / 2 * kMaxWeight + 2 * kMaxTransfer;
/// An excess stops growing here.
inline constexpr int kMaxExcess = std::numeric_limits<Lane>::max() / 2;

static_assert(2 * kMaxSum + kMaxWeight <= std::numeric_limits<Lane>::max(), "levelling");
static_assert(kMaxExcess + kMaxSum <= std::numeric_limits<Lane>::max(), "adding up an excess");

inline Lanes in_every_lane(int value) { return Lanes{} + static_cast<Lane>(value); }

/// Combines all the lanes into one number, as a balanced tree.
template <std::size_t Step = kLanes / 2>
int fold(Lanes lanes, auto combine) {
  if constexpr (Step == 0) {
    return lanes[0];
  } else {
    const Lanes partners = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return __builtin_shufflevector(lanes, lanes, (I ^ Step)...);
    }(std::make_index_sequence<kLanes>{});
    return fold<Step / 2>(combine(lanes, partners), combine);
  }
}

inline int largest(Lanes lanes) {
  return fold(lanes, [](Lanes a, Lanes b) { return greater(a, b); });
}

inline int rough_mean(Lanes lanes) {
  return fold(lanes, [](Lanes a, Lanes b) { return (a + b) >> 1; });
}

/// Calls `visit(i)`, in order, for each lane that holds at least `least`.
inline void for_each_reaching(Lanes lanes, int least, auto visit) {
  using Bytes = std::int8_t __attribute__((vector_size(kLanes)));
  const Bytes reaches = __builtin_convertvector(lanes >= in_every_lane(least), Bytes) & 1;
  for (int first = 0; auto word : std::bit_cast<std::array<std::uint64_t, kLanes / 8>>(reaches)) {
    static_assert(std::endian::native == std::endian::little);
    for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word) / 8);
    first += 8;
  }
}

/// The vector whose lane i holds `value(i)`.
inline Lanes gather(auto value) {
  std::array<Lane, kLanes> lanes;
  for (int i = 0; i < kLanes; ++i) lanes[i] = static_cast<Lane>(value(i));
  return std::bit_cast<Lanes>(lanes);
}

}  // namespace exact
