// Descriptors that are owned, and writes that are whole or fail aloud.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

namespace truce {

/// Passes on the result of a system call, unless it failed.
template <typename Result>
Result checked(Result result, std::string_view what) {
  if (result == Result(-1)) {
    throw std::system_error(errno, std::generic_category(), std::string(what));
  }
  return result;
}

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  /// -1 if there is none, which `poll` passes over.
  int get() const { return number_; }

 private:
  int number_ = -1;
};

void write_all(const Descriptor& file, std::string_view bytes, std::string_view name);

/// Writes a whole file, or throws and leaves any old one as it was.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace truce
