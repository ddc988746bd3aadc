#pragma once

#include <string>
#include <string_view>

namespace truce {

/// In hexadecimal, as `sha256sum` prints it.
std::string sha256(std::string_view bytes);

/// 128 bits of BLAKE2b in hexadecimal: several times faster, for what only truce compares.
std::string checksum(std::string_view bytes);

}  // namespace truce
