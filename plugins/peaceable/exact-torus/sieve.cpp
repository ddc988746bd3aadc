// Bound a form by cutting its rows into bands.
//
// With the best z, a form adds up to the norm (the sum of absolute values) of the sum of x[i] times
// row i. By the triangle inequality that is at most the sum of the same norm over bands of rows,
// and each band's largest norm takes only 2^(rows - 1) steps to find, since x and -x give the same.
// Fewer bands give a better bound at a higher cost, so a case meets four, then three, then two.
// Each stage waits until it has a case for every lane of a vector.
#include "sieve.hpp"

#include <algorithm>
#include <span>
#include <truce/vectors.hpp>
#include <utility>

namespace exact_torus {
namespace {

using Lanes = std::int16_t __attribute__((vector_size(truce::kVectorBits / 8)));
/// Sums of these may wrap on the way, but a norm fits: see kMaxHalfNorm.
using Norms = std::uint16_t __attribute__((vector_size(truce::kVectorBits / 8)));
constexpr int kLanes = sizeof(Lanes) / sizeof(std::int16_t);

using Row = Form<Lanes>::value_type;

auto greater(auto a, auto b) { return a > b ? a : b; }
Norms wrapping(Lanes lanes) { return std::bit_cast<Norms>(lanes); }

/// Finds the largest norm that signs can give to the sum of some rows.
///
/// The sums of the first few rows are tabulated, and the others change one sign at a time, in Gray
/// code. As |a - b| = 2 max(a, b) - a - b, a column then costs one maximum and one addition.
class BandNorm {
 public:
  explicit BandNorm(int columns) : columns_(columns) {}

  Norms operator()(std::span<const Row> band) {
    const std::size_t tabulated = std::min<std::size_t>(kTabulatedRows, band.size());
    tabulate(band.first(tabulated));
    const std::span<const Row> others = band.subspan(tabulated);

    Row sum{};
    for (const Row& row : others) {
      for (int j = 0; j < columns_; ++j) sum[j] += row[j];
    }
    Norms largest = largest_distance_from(sum);
    for (unsigned step = 1; step < (1U << others.size()) / 2; ++step) {
      const int flipped = std::countr_zero(step);
      const Row& row = others[flipped];
      if (contains(step, flipped + 1)) {
        for (int j = 0; j < columns_; ++j) sum[j] += row[j] + row[j];
      } else {
        for (int j = 0; j < columns_; ++j) sum[j] -= row[j] + row[j];
      }
      largest = greater(largest, largest_distance_from(sum));
    }
    return largest;
  }

 private:
  static constexpr int kTabulatedRows = 3;
  static constexpr int kEntries = 1 << kTabulatedRows;

  void tabulate(std::span<const Row> rows) {
    totals_ = {};
    for (int j = 0; j < columns_; ++j) {
      std::array<Lanes, kTabulatedRows> terms{};
      for (std::size_t i = 0; i < rows.size(); ++i) terms[i] = rows[i][j];
#pragma GCC unroll kEntries
      for (int signs = 0; signs < kEntries; ++signs) {
        Lanes sum{};
        for (int i = 0; i < kTabulatedRows; ++i) sum += contains(signs, i) ? terms[i] : -terms[i];
        table_[j][signs] = sum;
        totals_[signs] += wrapping(sum);
      }
    }
  }

  [[nodiscard]] Norms largest_distance_from(const Row& sum) const {
    std::array<Norms, kEntries> maxima{};
    Norms total{};
    for (int j = 0; j < columns_; ++j) {
      total += wrapping(sum[j]);
#pragma GCC unroll kEntries
      for (int signs = 0; signs < kEntries; ++signs) {
        maxima[signs] += wrapping(greater(sum[j], table_[j][signs]));
      }
    }
    Norms largest{};
#pragma GCC unroll kEntries
    for (int signs = 0; signs < kEntries; ++signs) {
      largest = greater(largest, 2 * maxima[signs] - total - totals_[signs]);
    }
    return largest;
  }

  std::array<std::array<Lanes, kEntries>, kMaxSize + 1> table_{};
  std::array<Norms, kEntries> totals_{};
  int columns_;
};

class BandSieve : public Sieve {
 public:
  BandSieve(int n, Visit visit) : band_norm_(n + 1), visit_(std::move(visit)), n_(n) {}

  /// An army needs enough diagonals to hold its candidates. Every diagonal has the same surplus of
  /// white candidates over black ones, so both armies rank the diagonals alike.
  void add(Pair pair, int target) override {
    std::array<std::uint8_t, kMaxSize + 1> diagonals_with{};
    for (int i = 0; i < n_; ++i) {
      ++diagonals_with[std::popcount(rotated(n_, pair.rows, i) & pair.cols)];
    }
    const auto fewest_diagonals = [&](int shortfall) {
      int taken = 0;
      int missing = target;
      for (int white = n_; white > shortfall && white >= 0; --white) {
        for (int left = diagonals_with[white]; left > 0; --left) {
          ++taken;
          missing -= white - shortfall;
          if (missing <= 0) return taken;
        }
      }
      return n_ + 1;
    };
    const int surplus = std::popcount(pair.rows) + std::popcount(pair.cols) - n_;
    const int most = n_ - fewest_diagonals(surplus);
    for (int white = fewest_diagonals(0); white <= most; ++white) {
      const Case next(n_, pair, white);
      enqueue(0, {next, next.needed(target)});
    }
  }

  void flush() override {
    for (std::size_t stage = 0; stage < kBands.size(); ++stage) sift(stage);
  }

 private:
  static constexpr std::array kBands = {4, 3, 2};

  struct Waiting {
    Case item;
    int needed = 0;
  };

  struct Queue {
    std::array<Waiting, kLanes> lanes;
    int size = 0;
  };

  void enqueue(std::size_t stage, const Waiting& waiting) {
    if (stage == kBands.size()) return visit_(waiting.item);
    Queue& queue = queues_[stage];
    queue.lanes[queue.size++] = waiting;
    if (queue.size == kLanes) sift(stage);
  }

  void sift(std::size_t stage) {
    Queue& queue = queues_[stage];
    fill_form(n_, form_, [&](auto field) {
      std::array<std::int16_t, kLanes> lanes;
      for (int i = 0; i < kLanes; ++i) {
        lanes[i] = static_cast<std::int16_t>(field(queue.lanes[i].item));
      }
      return std::bit_cast<Lanes>(lanes);
    });

    std::array<int, kLanes> bounds{};
    std::span<const Row> rest(form_.data(), n_ + 1);
    for (int bands = kBands[stage]; bands > 0; --bands) {
      const std::size_t rows = rest.size() / bands;
      const Norms norms = band_norm_(rest.first(rows));
      for (int i = 0; i < kLanes; ++i) bounds[i] += norms[i];
      rest = rest.subspan(rows);
    }

    const int size = std::exchange(queue.size, 0);
    for (int i = 0; i < size; ++i) {
      if (bounds[i] >= queue.lanes[i].needed) enqueue(stage + 1, queue.lanes[i]);
    }
  }

  Form<Lanes> form_{};
  BandNorm band_norm_;
  std::array<Queue, kBands.size()> queues_;
  Visit visit_;
  int n_;
};

}  // namespace

template <>
std::unique_ptr<Sieve> make_sieve<truce::kVectorBits>(int n, const Sieve::Visit& visit) {
  return std::make_unique<BandSieve>(n, visit);
}

}  // namespace exact_torus
