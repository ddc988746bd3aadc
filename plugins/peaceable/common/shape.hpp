// Ainley's four pentagons as eight integers: five for the frame, and three seams.
//
//   . . . W W W . . . . . W      The frame labels the rows, columns and diagonals. It leaves each
//   . . . W W W . . . . W W      army two blocks of squares, and the anti-diagonals settle which
//   . . . W W . . . . W W W      of them hold queens. From the top left corner, the anti-diagonals
//   . . . W . . . . . W W W      run white, black, white, black: one band for each pentagon, with
//   . . . . . . . . . W W .      a seam wherever two bands meet.
//   . . . . . . . . . W . .
//   . B B . . . . . . . . .
//   B B B . . . . . . . . .
//   B B B . . . . B . . . .
//   B B . . . . B B B . . .
//   B . . . . . B B B . . .
//   . . . . . . B B B . . .
#pragma once

#include <array>
#include <optional>
#include <truce/labelling.hpp>

namespace truce::blobs {

/// White has rows [0, h), columns [a, b) and [c, n), and the diagonals with col - row >= d.
struct Frame {
  [[nodiscard]] bool fits(int n) const {
    return 0 <= h && h <= n && 0 <= a && a <= b && b <= c && c <= n;
  }

  int h, a, b, c, d;
};

struct Shape {
  /// Whole numbers near the best shape on a continuous board, which fills 7/48 of it a side.
  static Shape ideal(int n) {
    return {.frame = {.h = n / 2, .a = n / 4, .b = n / 2, .c = 3 * n / 4, .d = 0},
            .seams = {((2 * n) - 1) / 3, n, (4 * n / 3) - 1}};
  }

  [[nodiscard]] Labelling labelling(int n) const {
    const auto white_if = [](bool white) { return white ? kWhite : kBlack; };
    Labelling lines(n);
    for (int i = 0; i < n; ++i) {
      lines.rows[i] = white_if(i < frame.h);
      lines.cols[i] = white_if((frame.a <= i && i < frame.b) || frame.c <= i);
    }
    for (int i = 0; i < (2 * n) - 1; ++i) {
      lines.diagonals[i] = white_if(i - (n - 1) >= frame.d);
      lines.anti_diagonals[i] =
          white_if(i < seams[0] || (seams[1] <= i && i < seams[2] && i != crack));
    }
    return lines;
  }

  Frame frame;
  std::array<int, 3> seams;  ///< White has the anti-diagonals [0, first) and [second, third)
  std::optional<int> crack;  ///< one black anti-diagonal inside the second of those bands
};

}  // namespace truce::blobs
