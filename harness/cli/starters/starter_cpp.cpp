// A starter: give each row, column and diagonal to one army, and climb by flipping lines.
// A square holds a queen when its four lines agree, so every board is legal.
#include <array>
#include <truce/labelling.hpp>
#include <truce/random.hpp>
#include <truce/solver.hpp>

namespace {

constexpr truce_option kOptions[] = {{"flips", "5000", "flips to try before starting afresh"}, {}};

void solve(const truce_task& task, truce::Host host) {
  const int flips = host.option("flips", 1, 1'000'000'000);
  truce::Random random(task.seed);
  truce::Labelling labels(task.n);
  const std::array families = {&labels.rows, &labels.cols, &labels.diagonals,
                               &labels.anti_diagonals};

  std::ptrdiff_t best = -1;
  while (host.keep_going()) {
    for (auto* family : families) {
      for (truce::Army& line : *family) line = random.below(2);
    }
    std::ptrdiff_t queens = 0;
    for (int flip = 0; flip < flips && host.keep_going(); ++flip) {
      auto& family = *families[random.below(4)];
      truce::Army& line = family[random.below(std::ssize(family))];
      line ^= 1;
      const std::vector<truce_piece> board = labels.board();
      if (std::ssize(board) < queens) {
        line ^= 1;
        continue;
      }
      queens = std::ssize(board);
      if (queens > best) host.submit(board);
      best = std::max(best, queens);
    }
  }
}

}  // namespace

const truce_plugin truce_entry = truce::make_plugin<truce::is_two_flat_armies, solve>(
    "my-solver", "Hill climbing on line labels", kOptions);
