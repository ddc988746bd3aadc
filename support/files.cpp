#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "support/text.hpp"

namespace truce {

void write_all(const Descriptor& file, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(file.get(), bytes.data(), bytes.size()));
    if (written < 0) checked(written, fmt::format("cannot write {}", name));
    bytes.remove_prefix(written);
  }
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  // A device, pipe or link is written through, where a file is replaced.
  std::error_code absent;
  const auto kind = symlink_status(path, absent);
  const bool in_place = exists(kind) && !is_regular_file(kind);
  const std::string draft =
      in_place ? path.string() : fmt::format("{}.{}~", path.string(), gettid());

  if (path.has_parent_path()) create_directories(path.parent_path(), absent);
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file.get() < 0 && errno != ENOSPC) {
    throw InputError(
        fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno)));
  }
  try {
    checked(file.get(), "cannot write " + path.string());
    write_all(file, content, path.string());
    if (!in_place) std::filesystem::rename(draft, path);
  } catch (...) {
    if (!in_place) unlink(draft.c_str());
    throw;
  }
}

}  // namespace truce
