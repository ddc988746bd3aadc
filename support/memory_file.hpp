#pragma once

#include <fcntl.h>
#include <sys/mman.h>

#include <initializer_list>

#include "support/files.hpp"

namespace truce {

/// A file with no name that holds the parts, end to end.
inline Descriptor memory_file(std::initializer_list<std::string_view> parts) {
  Descriptor file(checked(memfd_create("truce", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create"));
  for (const std::string_view part : parts) write_all(file, part, "a file in memory");
  return file;
}

/// One that no process can change.
inline Descriptor sealed_file(std::string_view bytes) {
  Descriptor file = memory_file({bytes});
  checked(fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
          "cannot seal a file in memory");
  return file;
}

}  // namespace truce
