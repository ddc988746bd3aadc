#include "recheck.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace recheck {
namespace {

/// Dinic's maximum flow.
class Network {
 public:
  static constexpr int kSource = 0;
  static constexpr int kSink = 1;
  static constexpr int kUnlimited = std::numeric_limits<int>::max();

  explicit Network(int nodes) : leaving_(nodes) {}

  void connect(int from, int to, int capacity) {
    leaving_[from].push_back(std::ssize(arcs_));
    arcs_.push_back({to, capacity});
    leaving_[to].push_back(std::ssize(arcs_));
    arcs_.push_back({from, 0});
  }

  int minimum_cut() {
    int flow = 0;
    while (find_depths()) flow += push(kSource, kUnlimited);
    return flow;
  }

  bool on_source_side(int node) const { return depth_[node] >= 0; }

 private:
  struct Arc {
    int to, spare;
  };

  bool find_depths() {
    depth_.assign(leaving_.size(), -1);
    depth_[kSource] = 0;
    std::vector queue = {kSource};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const int arc : leaving_[queue[i]]) {
        const auto [to, spare] = arcs_[arc];
        if (spare == 0 || depth_[to] >= 0) continue;
        depth_[to] = depth_[queue[i]] + 1;
        queue.push_back(to);
      }
    }
    return depth_[kSink] >= 0;
  }

  int push(int node, int limit) {
    if (node == kSink) return limit;
    int pushed = 0;
    for (const int arc : leaving_[node]) {
      const auto [to, spare] = arcs_[arc];
      if (spare == 0 || depth_[to] != depth_[node] + 1) continue;
      const int amount = push(to, std::min(limit - pushed, spare));
      arcs_[arc].spare -= amount;
      arcs_[arc ^ 1].spare += amount;
      pushed += amount;
      if (pushed == limit) return pushed;
    }
    depth_[node] = -1;
    return pushed;
  }

  std::vector<Arc> arcs_;
  std::vector<std::vector<int>> leaving_;
  std::vector<int> depth_;
};

/// A square whose row and column agree. Its diagonals are nodes, white on the source's side.
struct Candidate {
  bool white;
  int diagonal, anti_diagonal;
};

struct Colouring {
  int score;
  int whites = 0, blacks = 0;
  std::vector<bool> is_white;
};

/// The white and black weights add up to this.
constexpr int kScale = 1024;

/// The colouring with the most weight of queens. A white candidate is lost if its diagonal is
/// black, or else if its anti-diagonal is; one arc is cut in either case, and likewise for black.
Colouring heaviest(const std::vector<Candidate>& candidates, int nodes, int white_weight) {
  Network network(nodes);
  int total = 0;
  for (const auto [white, diagonal, anti_diagonal] : candidates) {
    const int weight = white ? white_weight : kScale - white_weight;
    total += weight;
    if (white) {
      network.connect(Network::kSource, diagonal, weight);
      network.connect(diagonal, anti_diagonal, weight);
    } else {
      network.connect(diagonal, Network::kSink, weight);
      network.connect(anti_diagonal, diagonal, weight);
    }
  }
  Colouring best{.score = total - network.minimum_cut()};
  for (int node = 0; node < nodes; ++node) best.is_white.push_back(network.on_source_side(node));
  for (const auto [white, diagonal, anti_diagonal] : candidates) {
    if (best.is_white[diagonal] != white || best.is_white[anti_diagonal] != white) continue;
    ++(white ? best.whites : best.blacks);
  }
  return best;
}

/// Fixes the colour of a diagonal by merging it into the source or the sink.
std::vector<Candidate> merged(std::vector<Candidate> candidates, int node, int terminal) {
  for (Candidate& candidate : candidates) {
    if (candidate.diagonal == node) candidate.diagonal = terminal;
    if (candidate.anti_diagonal == node) candidate.anti_diagonal = terminal;
  }
  return candidates;
}

bool can_reach(const std::vector<Candidate>& candidates, int nodes, int target) {
  const int whites = std::ranges::count(candidates, true, &Candidate::white);
  const int blacks = std::ranges::count(candidates, false, &Candidate::white);
  if (whites < target || blacks < target) return false;

  // Bisect the white weight. The last colourings that favour each army end up in these two.
  std::vector<bool> favours_white(nodes, true);
  std::vector<bool> favours_black(nodes, false);
  int weight = kScale * blacks / std::max(1, whites + blacks);
  for (int low = 0, high = kScale; low <= high; weight = (low + high) / 2) {
    const Colouring best = heaviest(candidates, nodes, weight);
    if (best.score < kScale * target) return false;
    if (best.whites >= target && best.blacks >= target) return true;
    if (best.whites > best.blacks) {
      favours_white = best.is_white;
      high = weight - 1;
    } else {
      favours_black = best.is_white;
      low = weight + 1;
    }
  }

  // Branch on a busy diagonal, preferably one where they differ. If none is left, fail.
  std::vector<int> dispute(nodes);
  for (const Candidate& candidate : candidates) {
    for (const int node : {candidate.diagonal, candidate.anti_diagonal}) {
      if (node > Network::kSink)
        dispute[node] += favours_white[node] != favours_black[node] ? nodes : 1;
    }
  }
  const int node = std::ranges::max_element(dispute) - dispute.begin();
  return dispute[node] > 0 &&
         (can_reach(merged(candidates, node, Network::kSource), nodes, target) ||
          can_reach(merged(candidates, node, Network::kSink), nodes, target));
}

}  // namespace

bool can_reach(int n, std::uint32_t rows, std::uint32_t cols, int target) {
  std::vector<Candidate> candidates;
  for (int row = 0; row < n; ++row) {
    for (int col = 0; col < n; ++col) {
      const bool white = (rows >> row & 1) == 1;
      if (white != ((cols >> col & 1) == 1)) continue;
      candidates.push_back({white, 1 + n + row - col, 1 + 2 * n + row + col});
    }
  }
  return can_reach(candidates, 4 * n, target);
}

}  // namespace recheck
