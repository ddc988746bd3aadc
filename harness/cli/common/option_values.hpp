// The values that a sweep tries for one option.
#pragma once

#include <string>
#include <vector>

namespace truce {

/// A list such as "a,b,c", in which a part may be a range. "0..63" and "0.5..1.5" go in steps of
/// their last digit, and "0.5..2:0.25" has its own step. Throws an InputError past `most` values.
std::vector<std::string> option_values(const std::string& list, std::size_t most);

}  // namespace truce
