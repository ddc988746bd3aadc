// All that a worker is told of its trial, as a file in memory that the harness writes.
#pragma once

#include <sys/mman.h>

#include <span>
#include <string>

#include "harness/sandbox/protocol.hpp"
#include "support/files.hpp"

namespace truce::protocol {

/// Once decoded, each is followed by a NUL.
using Strings = std::vector<std::string_view>;

struct JobFile {
  Job job;
  Strings filter;       ///< one seccomp program, if the worker is confined
  Strings options;      ///< names and values, in turn
  Strings start;        ///< one board to start from, as pieces; it may be empty
  Strings libraries;    ///< those that a library needs
  Strings readable;     ///< files and folders
  Strings listable;     ///< folders
  Strings files;        ///< to put in the scratch folder: names and contents, in turn
  Strings command;      ///< a program's name and its arguments
  Strings environment;  ///< names and values, in turn

  auto lists() {
    return std::array{&filter,   &options, &start,   &libraries,  &readable,
                      &listable, &files,   &command, &environment};
  }

  std::string encode() {
    std::string bytes(bytes_of(job));
    for (const Strings* list : lists()) {
      bytes += bytes_of(list->size());
      for (const std::string_view text : *list) {
        bytes.append(bytes_of(text.size())).append(text).push_back('\0');
      }
    }
    return bytes;
  }

  static JobFile decode(std::string_view bytes) {
    JobFile file{take<Job>(bytes)};
    for (Strings* list : file.lists()) {
      list->resize(take<std::size_t>(bytes));
      for (std::string_view& text : *list) {
        const auto size = take<std::size_t>(bytes);
        text = bytes.substr(0, size);
        bytes.remove_prefix(size + 1);
      }
    }
    return file;
  }
};

/// A job file, mapped for as long as this lives.
class MappedJob : public JobFile {
 public:
  explicit MappedJob(int descriptor)
      : size_(checked(lseek(descriptor, 0, SEEK_END), "lseek")),
        start_(mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0)) {
    checked(start_ == MAP_FAILED ? -1 : 0, "mmap");
    static_cast<JobFile&>(*this) = decode({static_cast<const char*>(start_), size_});
  }
  MappedJob(const MappedJob&) = delete;
  MappedJob& operator=(const MappedJob&) = delete;
  ~MappedJob() { munmap(start_, size_); }

 private:
  std::size_t size_;
  void* start_;
};

}  // namespace truce::protocol
