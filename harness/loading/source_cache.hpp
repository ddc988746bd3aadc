// The latest build of each source file, in the user's cache folder. Whatever goes wrong with it,
// the only cost is another build.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace truce {

class CachedBuild {
 public:
  /// `inputs` is all that the code depends on.
  CachedBuild(const std::filesystem::path& source, std::string_view inputs);

  /// Nothing unless the entry is whole and was built from the same inputs.
  std::optional<std::string> read() const;
  /// Replaces the entry in one step, so commands that run at once never see half of one.
  void write(std::string_view code) const;

 private:
  std::string seal(std::string_view code) const;

  std::string key_;
  std::optional<std::filesystem::path> file_;
};

}  // namespace truce
