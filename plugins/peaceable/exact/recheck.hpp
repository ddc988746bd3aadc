// A second opinion on single pairs, for audits. It shares no code with the plugin, and bounds by
// minimum cuts where the plugin levels. It is written to be read, not to be quick.
#pragma once

#include <cstdint>

namespace recheck {

/// Whether some colouring of the diagonals gives both armies `target` queens, when the bits of
/// `rows` and `cols` say which rows and columns are white.
bool can_reach(int n, std::uint32_t rows, std::uint32_t cols, int target);

}  // namespace recheck
