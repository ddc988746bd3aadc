// A heat bath over parallel lines, held as an auction.
//
// A line offers an army the squares on which the three crossing lines are that army's. Parallel
// lines share no square, so one pass over the board counts the offers of a whole family. Then each
// line in turn goes to the highest bidder: an army bids the energy that the offer would save it,
// plus noise in proportion to the temperature. A line that offers nothing goes to a random army.
//
// For a vector of replicas, a square costs 2 + 2 x armies instructions, and a line about 80 x
// armies. Lanes are independent, so every vector width gives the same result.
#include "heat_bath.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <numbers>
#include <span>
#include <truce/vectors.hpp>

namespace truce::annealing {
namespace {

constexpr int kWidth = std::min(kLanes, kVectorBits / 8);
using Bytes [[gnu::vector_size(kWidth)]] = std::uint8_t;
using Words [[gnu::vector_size(kWidth)]] = std::uint32_t;
using Ints [[gnu::vector_size(kWidth)]] = std::int32_t;
using Floats [[gnu::vector_size(kWidth)]] = float;

// Labels and offers are bytes and bids are floats, so an auction takes every fourth lane.
constexpr int kQuarters = sizeof(float);
static_assert(std::endian::native == std::endian::little);

Ints quarter_of(Bytes bytes, int quarter) {
  return (std::bit_cast<Ints>(bytes) >> (8 * quarter)) & 0xff;
}
Bytes as_quarter(Ints values, int quarter) { return std::bit_cast<Bytes>(values << (8 * quarter)); }
Floats to_floats(Ints values) { return __builtin_convertvector(values, Floats); }
auto smaller(auto a, auto b) { return a < b ? a : b; }
auto larger(auto a, auto b) { return a > b ? a : b; }

/// All ones in the lanes that have the army's label, else zero.
Bytes is_army(Bytes labels, int army) { return std::bit_cast<Bytes>(labels == label_of(army)); }

/// Exponential noise, up to an added constant, from a multiplicative generator in each lane.
class Noise {
 public:
  Noise() = default;
  Noise(Ints lanes, std::uint32_t seed) {
    const Words spread = (std::bit_cast<Words>(lanes) + seed) * 0x9e3779b1;
    state_ = (spread ^ (spread >> 15)) | 1;
  }

  /// The bits of a float are nearly its logarithm, to base 2 and in units of 2^-23.
  Floats next(float mean) {
    state_ *= 0x2c9277b5;
    const Floats uniform = to_floats(std::bit_cast<Ints>(state_ >> 1));
    return to_floats(std::bit_cast<Ints>(uniform)) *
           (mean * -0x1p-23F * std::numbers::ln2_v<float>);
  }

 private:
  Words state_;
};

/// The part of `Lanes` that one vector holds.
struct Slice {
  [[nodiscard]] Bytes load(const Lanes& lanes) const {
    Bytes bytes;
    std::memcpy(&bytes, &lanes[first], kWidth);
    return bytes;
  }
  void store(Lanes& lanes, Bytes bytes) const { std::memcpy(&lanes[first], &bytes, kWidth); }

  /// The numbers of the lanes in one quarter.
  [[nodiscard]] Ints numbers(int quarter) const {
    Ints lanes{};
    for (int i = 0; i < kWidth / kQuarters; ++i) lanes[i] = first + quarter + (i * kQuarters);
    return lanes;
  }

  int first;
};

/// What one line offers each army. A count wraps only if one army has a whole 256 x 256 board's
/// columns, far past `plenty`.
template <int Armies>
struct Offer {
  /// The lines of another family that this one crosses, square by square.
  struct Crossing {
    const Lanes* first;
    int step;
  };

  Offer(const Replicas& replicas, Slice slice, Family family, int line) {
    const auto& [rows, cols, diagonals, antis] = replicas.labels;
    const auto add = [&](int squares, Crossing a, Crossing b, Crossing c) {
      for (int i = 0; i < squares; ++i) {
        const Bytes agreed = slice.load(a.first[i * a.step]) & slice.load(b.first[i * b.step]) &
                             slice.load(c.first[i * c.step]);
        for (int army = 0; army < Armies; ++army) queens[army] -= is_army(agreed, army);
      }
    };
    const int n = replicas.board.n;
    const int last = n - 1;
    for (; line < replicas.board.lines(family); line += replicas.board.period(family)) {
      const int left = std::max(line - last, 0);  // the columns of a diagonal of either kind
      const int right = std::min(line, last);
      const int length = right - left + 1;
      if (family == kRows) {
        add(n, {cols.data(), 1}, {&diagonals[last - line], 1}, {&antis[line], 1});
      } else if (family == kCols) {
        add(n, {rows.data(), 1}, {&diagonals[last + line], -1}, {&antis[line], 1});
      } else if (family == kDiagonals) {
        add(length, {&rows[last - right], 1}, {&cols[left], 1}, {&antis[n - length], 2});
      } else {
        add(length, {&rows[right], -1}, {&cols[left], 1}, {&diagonals[n - length], 2});
      }
    }
  }

  std::array<Bytes, Armies> queens{};
};

/// The armies of the replicas in one quarter of a slice.
template <int Armies>
struct Bidders {
  /// Removes a line from its army and gives it to the highest bidder. Returns the new label.
  Ints auction(const std::array<Floats, Armies>& offer, Ints owner, Climate climate) {
    Floats best = Floats{} - std::numeric_limits<float>::max();
    Ints buyer{};
    for (int army = 0; army < Armies; ++army) {
      sizes[army] -= owner == label_of(army) ? offer[army] : 0;
      const Floats want = larger(climate.plenty - sizes[army], Floats{});
      const Floats want_after = larger(want - offer[army], Floats{});
      const Floats bid =
          (want * want) - (want_after * want_after) + noise.next(climate.temperature);
      buyer = bid > best ? label_of(army) : buyer;
      best = larger(bid, best);
    }
    for (int army = 0; army < Armies; ++army)
      sizes[army] += buyer == label_of(army) ? offer[army] : 0;
    return buyer;
  }

  [[nodiscard]] Ints smallest() const {
    Floats least = sizes[0];
    for (const Floats size : sizes) least = smaller(least, size);
    return __builtin_convertvector(least, Ints);
  }

  std::array<Floats, Armies> sizes{};
  Noise noise;
};

/// A `Leader` as one number, so that the largest is the best.
using Rank = int;
Ints rank_of(Ints values, Ints lanes) { return (values * kLanes) + (kLanes - 1 - lanes); }
Leader leader_of(Rank rank) {
  return {.lane = kLanes - 1 - (rank % kLanes), .value = rank / kLanes};
}

/// Fills `replicas.offers`, and returns the size of each army in each quarter.
template <int Armies>
auto count_offers(Replicas& replicas, Slice slice, Family family) {
  std::array<std::array<Ints, Armies>, kQuarters> sizes{};
  const int period = replicas.board.period(family);
  for (int line = 0; line < period; ++line) {
    const Offer<Armies> offer(replicas, slice, family, line);
    const Bytes owners = slice.load(replicas.labels[family][line]);
    Lanes* const saved = &replicas.offers[line * Armies];
    for (int army = 0; army < Armies; ++army) {
      slice.store(saved[army], offer.queens[army]);
      const Bytes held = offer.queens[army] & is_army(owners, army);
      for (int quarter = 0; quarter < kQuarters; ++quarter)
        sizes[quarter][army] += quarter_of(held, quarter);
    }
  }
  return sizes;
}

template <int Armies>
[[gnu::flatten]] Rank relabel_slice(Replicas& replicas, Slice slice, Family family, Climate climate,
                                    std::uint32_t seed) {
  const auto sizes = count_offers<Armies>(replicas, slice, family);
  std::array<Bidders<Armies>, kQuarters> bidders;
  for (int quarter = 0; quarter < kQuarters; ++quarter) {
    std::ranges::transform(sizes[quarter], bidders[quarter].sizes.begin(), to_floats);
    bidders[quarter].noise = Noise(slice.numbers(quarter), seed);
  }

  const std::span lines = replicas.labels[family];
  const std::span offers = replicas.offers;
  const int period = replicas.board.period(family);
  for (int line = 0; line < period; ++line) {
    const Bytes owners = slice.load(lines[line]);
    Bytes buyers{};
#pragma GCC unroll 4
    for (int quarter = 0; quarter < kQuarters; ++quarter) {
      std::array<Floats, Armies> offer;
      for (int army = 0; army < Armies; ++army) {
        offer[army] = to_floats(quarter_of(slice.load(offers[(line * Armies) + army]), quarter));
      }
      buyers |= as_quarter(bidders[quarter].auction(offer, quarter_of(owners, quarter), climate),
                           quarter);
    }
    for (int same = line; same < std::ssize(lines); same += period)
      slice.store(lines[same], buyers);
  }

  Ints ranks{};
  for (int quarter = 0; quarter < kQuarters; ++quarter) {
    ranks = larger(ranks, rank_of(bidders[quarter].smallest(), slice.numbers(quarter)));
  }
  return std::ranges::max(std::bit_cast<std::array<Rank, kWidth / kQuarters>>(ranks));
}

/// By the number of armies, from 2. As a constant, it lets their counts stay in registers.
constexpr std::array kRelabelSlice = {relabel_slice<2>,          relabel_slice<3>, relabel_slice<4>,
                                      relabel_slice<5>,          relabel_slice<6>, relabel_slice<7>,
                                      relabel_slice<kMostArmies>};

}  // namespace

template <>
Leader relabel<kVectorBits>(Replicas& replicas, Family family, Climate climate,
                            std::uint32_t seed) {
  const auto relabel_one = kRelabelSlice[replicas.board.armies - 2];
  Rank best = 0;
  for (int lane = 0; lane < kLanes; lane += kWidth) {
    best = std::max(best, relabel_one(replicas, {lane}, family, climate, seed));
  }
  return leader_of(best);
}

}  // namespace truce::annealing
