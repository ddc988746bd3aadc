// Upper bounds on the excess of quadrants, halves and whole boards (docs/exact.md, Lemmas 3 and 4).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "blocks.hpp"
#include "hints.hpp"

namespace truce::bounds {

/// An entry above this is stored as this. That is more than any pair needs, so it rules out none,
/// and the sum of two entries fits 16 bits. (Candidates for both armies imply T <= n * n / 4.)
constexpr int kLargestEntry = 32767;
static_assert(kScale * kLargestBoard * kLargestBoard / 4 <= kLargestEntry);

/// The bounds of one quadrant for one choice of its rows. Choice c of its columns is in lane
/// c % kLanes of group c / kLanes, and spare lanes repeat the last choice.
using Entries = std::span<const PerLane<std::uint16_t>>;

/// White columns, and a bound on the excess of the region that they are chosen for.
struct Bounded {
  Lines columns = 0;
  int excess = 0;
};

class Tables {
 public:
  /// Fills the four tables. `sides` must outlive this object.
  Tables(const Sides& sides, Hints hints);

  int p() const { return hints_.p; }
  int q() const { return kScale - hints_.p; }

  /// `across` is kTop or kBottom, `down` is kLeft or kRight, and `choice` is one of `across`.
  Entries entries(int across, int down, int choice) const {
    const Table& table = tables_[across][down - kLeft];
    return {&table.entries[choice * table.groups], table.groups};
  }
  int largest(int across, int down, int choice) const {
    return tables_[across][down - kLeft].largest[choice];
  }

  /// Bounds the left or right half anew, as one region, and keeps those with at least `least`.
  void sift_halves(int top, int bottom, int down, int least, std::vector<Bounded>& halves) const;

  /// The same for whole boards.
  void sift_boards(Lines rows, int least, std::vector<Bounded>& boards) const;

 private:
  struct Table {
    std::size_t groups = 0;
    std::vector<PerLane<std::uint16_t>> entries;
    std::vector<int> largest;
  };

  Table tabulate(int across, int down) const;
  void sift(Split split, Lines rows, int least, std::vector<Bounded>& regions) const;

  const Sides& sides_;
  Span all_;
  Hints hints_;
  std::array<std::array<Table, 2>, 2> tables_;
};

}  // namespace truce::bounds
