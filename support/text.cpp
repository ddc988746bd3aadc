#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fstream>
#include <iostream>

namespace truce {
namespace {

std::string source_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto first = static_cast<unsigned char>(bytes[2 * i]);
    const auto second = static_cast<unsigned char>(bytes[(2 * i) + 1]);
    units[i] = big_endian ? (first << 8) | second : (second << 8) | first;
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  char previous = 0;
  for (const char c : std::string_view(text).substr(kept)) {
    if (c != '\n' || previous != '\r') text[kept++] = c == '\r' ? '\n' : c;
    previous = c;
  }
  text.resize(kept);
}

}  // namespace

InputError::InputError(std::string_view source, std::size_t line, std::string_view cause)
    : std::runtime_error(fmt::format("{}:{}: {}", source, line, cause)) {}

std::size_t Text::line_at(std::size_t offset) const {
  return 1 + std::ranges::count(std::string_view(content).substr(0, offset), '\n');
}

std::string read_bytes(const std::filesystem::path& path, std::size_t limit) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(fmt::format("{}: {}", source_name(path), cause));
  };
  const std::string too_large = fmt::format("larger than the limit of {} MiB", limit / kMiB);
  const std::filesystem::path real = path == "-" ? "/dev/stdin" : path;

  std::string bytes;
  std::error_code has_no_size;
  if (const auto size = std::filesystem::file_size(real, has_no_size); !has_no_size) {
    if (size > limit) throw refuse(too_large);
    reserve_in_bulk(bytes, size);
  }
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& in = path == "-" ? std::cin : file;
  std::array<char, 1 << 16> chunk;
  while (in) {
    in.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), in.gcount());
    if (bytes.size() > limit) throw refuse(too_large);
  }
  if (!in.eof()) throw refuse(std::generic_category().message(errno));
  return bytes;
}

Text decode_text(std::string source, std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = from_utf16(bytes, bytes[0] == '\xFE');
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // the end-of-file mark of DOS
  unify_line_ends(bytes);

  Text text{std::move(source), std::move(bytes)};
  if (const auto nul = text.content.find('\0'); nul != std::string::npos) {
    throw InputError(text.source, text.line_at(nul), "a NUL byte: this is not UTF-8 text");
  }
  return text;
}

Text read_text(const std::filesystem::path& path, std::size_t limit) {
  return decode_text(source_name(path), read_bytes(path, limit));
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\f\v";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

}  // namespace truce
