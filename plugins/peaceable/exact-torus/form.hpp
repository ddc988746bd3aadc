// Write the weighted size of the armies as a bilinear form in the colours of the diagonals.
//
// A case is a pair and a number of white diagonals. Let x[i] be +1 if diagonal i is white and -1 if
// it is black, let z[j] be the same for anti-diagonal j, and let x[n] = z[n] = 1. A white candidate
// holds a queen if (1 + x)(1 + z) = 4, and a black one if (1 - x)(1 - z) = 4. So for any weights
// p, q >= 0, armies of W and B queens have
//
//   4 (pW + qB) = constant + the sum of x[i] form[i][j] z[j],
//
// and both reach the target T only if that is at least 4 (p + q) T.
//
// The case fixes the sum of x[0..n). So any amount can be taken from each of the first n entries of
// a column, if the last entry makes up for it. Taking about the mean leaves only noise, and noise
// seldom adds up to what T needs. The weights and the means affect the time and nothing else.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "lines.hpp"

namespace exact_torus {

/// p + q.
inline constexpr int kTotalWeight = 24;

/// A bound on the absolute values in half of a form's rows, added up. The last row holds at most
/// 2n weights in each column, and any other row 3n in all, plus rounding.
inline constexpr int kMaxHalfNorm =
    (kMaxSize + 1) / 2 * (3 * kMaxSize * kTotalWeight + 1) + 2 * kMaxSize * kMaxSize * kTotalWeight;
static_assert(kMaxHalfNorm <= std::numeric_limits<std::uint16_t>::max());

struct Case {
  Case() = default;

  Case(int n, Pair lines, int diagonals) : pair(lines), white_diagonals(diagonals) {
    const int white = std::popcount(pair.rows) * std::popcount(pair.cols);
    const int black = (n - std::popcount(pair.rows)) * (n - std::popcount(pair.cols));
    // Each army weighs in inverse proportion to the candidates that it can expect to keep.
    const int white_kept = white * white_diagonals;
    const int black_kept = black * (n - white_diagonals);
    const int kept = white_kept + black_kept;
    white_weight = kept == 0 ? 0 : (kTotalWeight * black_kept + kept / 2) / kept;

    const int white_load = white_weight * white;
    const int black_load = (kTotalWeight - white_weight) * black;
    last_mean = (white_load - black_load) / n;
    constant = white_load + black_load + (2 * white_diagonals - n) * last_mean;
  }

  /// What the form must add up to for both armies to reach the target.
  [[nodiscard]] int needed(int target) const { return 4 * kTotalWeight * target - constant; }

  Pair pair{};
  int white_diagonals = 0;
  int white_weight = 0;  ///< p
  int last_mean = 0;     ///< what is taken from the entries of column n
  int constant = 0;
};

/// Rows and columns 0 to n are in use. A `Number` is an integer, or a vector with a case in each
/// lane.
template <typename Number>
using Form = std::array<std::array<Number, kMaxSize + 1>, kMaxSize + 1>;

/// Fills in the form. `read(field)` must return `field(the case)` as a `Number`.
template <typename Number>
void fill_form(int n, Form<Number>& form, auto read) {
  const Number p = read([](const Case& it) { return it.white_weight; });
  const Number q = kTotalWeight - p;
  const Number last_mean = read([](const Case& it) { return it.last_mean; });
  const Number sum_of_x = read([n](const Case& it) { return 2 * it.white_diagonals - n; });

  // All ones for a white line, and zero for a black one.
  const auto masks_of = [&](Lines Pair::* lines) {
    constexpr int kBits = 14;
    static_assert(2 * kBits >= kMaxSize);
    const Number low = read([=](const Case& it) { return it.pair.*lines & all_lines(kBits); });
    const Number high = read([=](const Case& it) { return it.pair.*lines >> kBits; });
    std::array<Number, kMaxSize> masks;
    for (int i = 0; i < n; ++i) masks[i] = -(((i < kBits ? low : high) >> (i % kBits)) & 1);
    return masks;
  };
  const auto rows = masks_of(&Pair::rows);
  const auto cols = masks_of(&Pair::cols);

  for (int i = 0; i <= n; ++i) form[i].fill(Number{});
  const auto next = [n](int line, int steps) { return line + steps - (line + steps < n ? 0 : n); };
  for (int i = 0; i < n; ++i) {
    Number balance{};
    for (int row = 0, col = i; row < n; ++row, col = next(col, 1)) {
      const int j = next(col, row);
      const Number white = rows[row] & cols[col] & p;
      const Number black = ~(rows[row] | cols[col]) & q;
      form[i][j] += white + black;
      form[n][j] += white - black;
      balance += white - black;
    }
    form[i][n] = balance - last_mean;
  }

  constexpr int kScaleBits = 10;
  for (int j = 0; j < n; ++j) {
    const auto reciprocal = static_cast<std::int16_t>((1 << kScaleBits) / n);
    Number load{};
    for (int i = 0; i < n; ++i) load += form[i][j];
    const Number mean = (load * reciprocal + (1 << (kScaleBits - 1))) >> kScaleBits;
    for (int i = 0; i < n; ++i) form[i][j] -= mean;
    form[n][j] += sum_of_x * mean;
  }
}

}  // namespace exact_torus
