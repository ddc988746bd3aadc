#include "diagonals.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <truce/army_sizes.hpp>
#include <utility>

namespace exact_torus {
namespace {

template <std::size_t Size>
auto plus(std::array<std::int16_t, Size> a, const std::array<std::int16_t, Size>& b) {
  for (std::size_t j = 0; j < Size; ++j) a[j] = static_cast<std::int16_t>(a[j] + b[j]);
  return a;
}

int norm_of(const auto& sum) {
  int norm = 0;
  for (const std::int16_t entry : sum) norm += std::max(entry, static_cast<std::int16_t>(-entry));
  return norm;
}

/// White anti-diagonals that give both armies the target, if there are any.
std::optional<Lines> solve_knapsack(int n, Pair pair, Lines diagonals, int target) {
  std::array<truce::ArmySizes, kMaxSize> candidates{};
  for (int row = 0; row < n; ++row) {
    const bool white = contains(pair.rows, row);
    const Lines crossing = rotated(n, diagonals, row);
    Lines cols = white ? pair.cols & crossing : all_lines(n) & ~(pair.cols | crossing);
    for (cols = rotated(n, cols, row); cols != 0; cols &= cols - 1) {
      truce::ArmySizes& line = candidates[std::countr_zero(cols)];
      ++(white ? line.white : line.black);
    }
  }

  // best[w] has the most black queens among the choices that have at least w white ones.
  struct Choice {
    int black;
    Lines white_lines;
  };
  std::vector<Choice> best(target + 1, {-n * n, 0});
  best[0].black = 0;
  for (int j = 0; j < n; ++j) {
    for (int white = target; white >= 0; --white) {
      const Choice before = best[std::max(0, white - candidates[j].white)];
      best[white].black += candidates[j].black;
      if (before.black > best[white].black) {
        best[white] = {before.black, before.white_lines | (Lines{1} << j)};
      }
    }
  }
  if (best[target].black < target) return std::nullopt;
  return best[target].white_lines;
}

truce::Labelling labelling_of(int n, Pair pair, Lines diagonals, Lines anti_diagonals) {
  const auto label = [n](std::vector<truce::Army>& labels, Lines lines, int first) {
    for (int line = first; truce::Army & army : labels) {
      army = contains(lines, line++ % n) ? truce::kWhite : truce::kBlack;
    }
  };
  truce::Labelling labelling(n);
  label(labelling.rows, pair.rows, 0);
  label(labelling.cols, pair.cols, 0);
  label(labelling.diagonals, diagonals, 1);  // The first is col - row = 1 - n.
  label(labelling.anti_diagonals, anti_diagonals, 0);
  return labelling;
}

}  // namespace

DiagonalSearch::Half::Half(int first_line, int lines)
    : first(first_line), size(lines), sums(1U << size), norms(1U << size), by_count(size + 1) {
  for (Lines white = 0; white <= all_lines(size); ++white) {
    by_count[std::popcount(white)].push_back(white);
  }
}

void DiagonalSearch::Half::fill(const Form<int>& form, Sum start) {
  for (int i = 0; i < size; ++i) {
    std::ranges::transform(start, form[first + i], start.begin(), std::minus{});
  }
  sums[0] = start;
  for (int i = 0; i < size; ++i) {
    Sum flip{};
    std::ranges::transform(form[first + i], flip.begin(), [](int entry) { return 2 * entry; });
    const Lines line = Lines{1} << i;
    for (Lines white = 0; white < line; ++white) sums[white | line] = plus(sums[white], flip);
  }
  std::ranges::transform(sums, norms.begin(), norm_of<Sum>);
}

DiagonalSearch::DiagonalSearch(int n, Checkpoint checkpoint)
    : n_(n), checkpoint_(std::move(checkpoint)), low_(0, n / 2), high_(n / 2, n - n / 2) {}

std::optional<truce::Labelling> DiagonalSearch::find(const Case& item, int target) {
  Form<int> form{};
  fill_form(n_, form, [&](auto field) { return static_cast<int>(field(item)); });
  Sum last_row{};
  std::ranges::copy(form[n_], last_row.begin());
  low_.fill(form, last_row);
  high_.fill(form, {});

  const int needed = item.needed(target);
  const auto low_norm = [this](Lines low) { return low_.norms[low]; };
  const auto high_norm = [this](Lines high) { return high_.norms[high]; };
  std::vector<Lines> highs;
  for (int count = 0; count <= low_.size; ++count) {
    const int high_count = item.white_diagonals - count;
    if (high_count < 0 || high_count > high_.size) continue;

    const int largest = low_norm(std::ranges::max(low_.by_count[count], {}, low_norm));
    highs.clear();
    std::ranges::copy_if(high_.by_count[high_count], std::back_inserter(highs),
                         [&](Lines high) { return largest + high_norm(high) >= needed; });
    if (highs.empty()) continue;
    std::ranges::stable_sort(highs, std::greater{}, high_norm);

    checkpoint_();
    for (const Lines low : low_.by_count[count]) {
      for (const Lines high : highs) {
        if (low_norm(low) + high_norm(high) < needed) break;
        if (norm_of(plus(low_.sums[low], high_.sums[high])) < needed) continue;
        checkpoint_();
        const Lines diagonals = low | (high << high_.first);
        if (const auto anti_diagonals = solve_knapsack(n_, item.pair, diagonals, target)) {
          return labelling_of(n_, item.pair, diagonals, *anti_diagonals);
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace exact_torus
