// The lines along which queens attack.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "verifier/board.hpp"

namespace truce {

/// Two queens on one line.
struct Clash {
  Piece first;
  Piece second;
  std::string_view line;  ///< "a row", "a diagonal", ...
};

/// The first two queens that share a line and are `hostile`, in O(n + queens). All the queens must
/// be on the board, and being at peace must be transitive: each is compared only with the first
/// queen of each of its lines.
template <typename Hostile>
std::optional<Clash> find_clash(const Shape& shape, BoardView queens, Hostile hostile) {
  static constexpr std::array<std::string_view, 4> kNames = {"a row", "a column", "a diagonal",
                                                             "an anti-diagonal"};
  const int n = shape.n;
  const auto wrap = [&](int line) { return shape.torus && line >= n ? line - n : line; };

  std::vector<const Piece*> first_on;
  first_on.resize(6 * n);
  for (const Piece& queen : queens) {
    const std::array lines = {queen.row, n + queen.col, (2 * n) + wrap(queen.row - queen.col + n),
                              (4 * n) + wrap(queen.row + queen.col)};
    for (std::size_t family = 0; family < lines.size(); ++family) {
      const Piece*& first = first_on[lines[family]];
      if (first == nullptr) {
        first = &queen;
      } else if (hostile(*first, queen)) {
        return Clash{*first, queen, kNames[family]};
      }
    }
  }
  return std::nullopt;
}

}  // namespace truce
