// A solver's claim cannot be verified, but a known board may refute it.
#pragma once

#include "verifier/tally.hpp"

namespace truce {

/// Why the claims about a case cannot be true, or nothing. `value` is what the case earned.
/// With `has_options`, the search for a best board may have been asked to cover only some boards.
std::optional<std::string> refutation_of(const Claims& claims, const Task& task, std::int64_t value,
                                         bool has_options);

}  // namespace truce
