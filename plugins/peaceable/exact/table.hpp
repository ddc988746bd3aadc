// Tabulate the excess of one quadrant, for every pattern of its rows and of its columns.
//
// With m patterns to a half, four tables of m^2 entries bound all m^4 pairs of a block. The lanes
// hold a group of row patterns, and the column patterns pass by in order. Each differs from the
// last in two columns, so the split is kept, and is levelled only when it needs it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "seams.hpp"

namespace exact {

class Table {
 public:
  Table(int n, Half rows, Half cols)
      : split_(n, lines_of(n, rows) | lines_of(n, cols)), row_half_(rows), col_half_(cols) {}

  /// Levels most for the entries that are large beside `needed`, the excess a pair must have.
  void fill(const Seams& seams, int needed, const Checkpoint& checkpoint) {
    const int rows = seams.pattern_count(row_half_);
    const int groups = vectors_for(rows);
    make_room(groups, seams.pattern_count(col_half_));
    for (int group = 0; group < groups; ++group) {
      Choices choices{};
      for (int lane = 0; lane < kLanes; ++lane) {
        choices[lane][row_half_] = std::min(group * kLanes + lane, rows - 1);
      }
      seams.load(split_, choices);
      for (int col = 0; col < cols_; ++col) {
        if (col % kColsBetweenCheckpoints == 0) checkpoint();
        if (col > 0) seams.advance(split_, col_half_, col);
        record(group, col, needed);
      }
    }
  }

  /// The entries for one group of row patterns. The last pattern fills any spare lanes.
  Lanes entries(int group, int col) const { return entries_[group * cols_ + col]; }

  /// The largest entry of each group, a group to a lane. Spare lanes hold 0.
  std::span<const Lanes> peaks(int col) const {
    return std::span(peaks_).subspan(col * peak_vectors_, peak_vectors_);
  }

  /// The largest entry of all the groups.
  int summit(int col) const { return summits_[col]; }

 private:
  static constexpr int kColsBetweenCheckpoints = 64;

  /// Each is a pass of levelling, made only if some entry is above this percentage of the excess
  /// needed. Were every entry below 25, no pair would remain.
  static constexpr std::array kTolerances = {18, 26, 34};

  static constexpr int vectors_for(int lanes) { return (lanes + kLanes - 1) / kLanes; }

  void make_room(int groups, int cols) {
    cols_ = cols;
    peak_vectors_ = vectors_for(groups);
    peaks_.assign(cols * peak_vectors_, Lanes{});
    summits_.assign(cols, 0);
    if (groups * cols <= capacity_) return;
    capacity_ = groups * cols;
    entries_.reset();
    entries_ = std::make_unique_for_overwrite<Lanes[]>(capacity_);
  }

  void record(int group, int col, int needed) {
    Lanes excess = split_.excess(in_every_lane(kMaxExcess));
    int peak = largest(excess);
    for (const int percent : kTolerances) {
      if (100 * peak <= percent * needed) break;
      split_.level();
      excess = split_.excess(in_every_lane(kMaxExcess));
      peak = largest(excess);
    }
    entries_[group * cols_ + col] = excess;
    peaks_[col * peak_vectors_ + group / kLanes][group % kLanes] = static_cast<Lane>(peak);
    summits_[col] = std::max(summits_[col], peak);
  }

  Split<Lanes> split_;
  Half row_half_;
  Half col_half_;
  int cols_ = 0;
  int peak_vectors_ = 0;
  int capacity_ = 0;
  std::unique_ptr<Lanes[]> entries_;  ///< hundreds of megabytes, so never cleared
  std::vector<Lanes> peaks_;
  std::vector<int> summits_;
};

}  // namespace exact
