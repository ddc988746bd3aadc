// The two ways to fail: bad input, which the user can mend, and a system call.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace truce {

class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const std::string& source, std::size_t line, std::string_view cause)
      : runtime_error((source + ':' + std::to_string(line) + ": ").append(cause)) {}
};

/// Calls `work`, and puts `subject`, such as a flag or a file, in front of any InputError.
template <typename Work>
auto concerning(const std::string& subject, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(subject + ": " + error.what());
  }
}

/// Passes on the result of a system call, unless it failed.
template <typename Result>
Result checked(Result result, std::string_view what) {
  if (result == Result(-1)) {
    throw std::system_error(errno, std::generic_category(), std::string(what));
  }
  return result;
}

}  // namespace truce
