// Rule out nearly all the cases without colouring their diagonals.
#pragma once

#include <functional>
#include <memory>

#include "form.hpp"

namespace exact_torus {

class Sieve {
 public:
  using Visit = std::function<void(const Case&)>;

  virtual ~Sieve() = default;

  /// Visits, now or by the end of the next `flush`, every case of the pair that has a board of
  /// `target` queens a side, and a few that do not.
  virtual void add(Pair pair, int target) = 0;
  virtual void flush() = 0;
};

template <int Bits>
std::unique_ptr<Sieve> make_sieve(int n, const Sieve::Visit& visit);

}  // namespace exact_torus
