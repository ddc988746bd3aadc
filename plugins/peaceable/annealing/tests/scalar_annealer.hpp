// The baseline for the benchmark: plain scalar annealing of line labels, for two armies.
//
// Each line knows the queens that it would give either army, so judging a flip costs O(1) and
// making it O(n). A restart is 80 Metropolis passes, cooling geometrically from 0.7 n/24 to 0.15
// n/24.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <truce/random.hpp>
#include <vector>

namespace truce::annealing {

class ScalarAnnealer {
 public:
  ScalarAnnealer(int n, std::uint64_t seed) : n_(n), random_(seed), lines_((6 * n) - 2) {
    for (int row = 0; row < n; ++row) {
      for (int col = 0; col < n; ++col) {
        const int diagonal = (3 * n) - 1 + col - row;
        const int anti = (4 * n) - 1 + row + col;
        lines_[row].squares.push_back({n + col, diagonal, anti});
        lines_[n + col].squares.push_back({row, diagonal, anti});
        lines_[diagonal].squares.push_back({row, n + col, anti});
        lines_[anti].squares.push_back({row, n + col, diagonal});
      }
    }
  }

  /// Restarts until both armies have `goal` queens.
  void reach(int goal) {
    while (!anneal(goal)) continue;
  }

 private:
  struct Line {
    int army;
    std::array<int, 2> offer;
    std::vector<std::array<int, 3>> squares;  ///< each as the other three lines through it
  };

  static double fitness(int one, int other) {
    const double gap = one - other;
    return ((one + other) / 2.0) - (gap * gap / (one + other + 1));
  }

  bool anneal(int goal) {
    constexpr int kPasses = 80;
    scramble();
    double current = fitness(sizes_[0], sizes_[1]);
    for (int pass = 0; pass < kPasses; ++pass) {
      const double temperature = 0.7 * n_ / 24 * std::pow(0.15 / 0.7, pass / (kPasses - 1.0));
      for (Line& line : lines_) {
        const int from = line.army;
        const int to = 1 - from;
        const double next = fitness(sizes_[from] - line.offer[from], sizes_[to] + line.offer[to]);
        const double loss = (current - next) / temperature;
        if (loss > 0 && (loss > 10 || random_.unit() >= std::exp(-loss))) continue;
        flip(line);
        current = next;
        if (std::min(sizes_[0], sizes_[1]) >= goal) return true;
      }
    }
    return false;
  }

  void scramble() {
    for (Line& line : lines_) line.army = random_.below(2);
    for (Line& line : lines_) {
      line.offer = {};
      for (const auto [a, b, c] : line.squares)
        line.offer[lines_[a].army] += agree(a, b) & agree(a, c);
    }
    sizes_ = {};
    for (int row = 0; row < n_; ++row)
      sizes_[lines_[row].army] += lines_[row].offer[lines_[row].army];
  }

  void flip(Line& line) {
    sizes_[line.army] -= line.offer[line.army];
    line.army = 1 - line.army;
    sizes_[line.army] += line.offer[line.army];
    const auto update = [&, to = line.army](int crossing, int a, int b) {
      const int army = lines_[a].army;
      lines_[crossing].offer[army] += agree(a, b) * (army == to ? 1 : -1);
    };
    for (const auto [a, b, c] : line.squares) {
      update(a, b, c);
      update(b, c, a);
      update(c, a, b);
    }
  }

  [[nodiscard]] int agree(int a, int b) const { return lines_[a].army == lines_[b].army ? 1 : 0; }

  int n_;
  Random random_;
  std::vector<Line> lines_;
  std::array<int, 2> sizes_{};
};

}  // namespace truce::annealing
