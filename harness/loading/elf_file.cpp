// Reads program headers, as the dynamic linker does. Sections could be stripped, or could lie.
#include "harness/loading/elf_file.hpp"

#include <gelf.h>

#include <algorithm>
#include <memory>

#include "support/text.hpp"

namespace truce {
namespace {

constexpr const char* kTruncated = "the file is truncated; is it still being built or copied?";
constexpr std::size_t kMostLibraries = 1000;

std::vector<GElf_Phdr> segments_of(Elf* elf, std::size_t file_size) {
  GElf_Ehdr header{};
  if (gelf_getehdr(elf, &header) == nullptr) throw InputError(kTruncated);
  if (header.e_type != ET_DYN) {
    throw InputError("it is not a shared library; build it with -shared -fPIC");
  }
  const auto is_inside = [&](std::uint64_t offset, std::uint64_t size) {
    return offset <= file_size && size <= file_size - offset;
  };
  if (!is_inside(header.e_shoff, std::uint64_t{header.e_shnum} * header.e_shentsize)) {
    throw InputError(kTruncated);
  }
  std::vector<GElf_Phdr> segments(header.e_phnum);
  for (int i = 0; GElf_Phdr & segment : segments) {
    if (!gelf_getphdr(elf, i++, &segment) || !is_inside(segment.p_offset, segment.p_filesz)) {
      throw InputError(kTruncated);
    }
  }
  return segments;
}

std::string string_at(std::uint64_t address, const std::vector<GElf_Phdr>& segments,
                      std::string_view image) {
  for (const GElf_Phdr& segment : segments) {
    if (segment.p_type != PT_LOAD || address - segment.p_vaddr >= segment.p_filesz) continue;
    const std::string_view text = image.substr(segment.p_offset + (address - segment.p_vaddr), 255);
    return std::string(text.substr(0, text.find('\0')));
  }
  throw InputError("its list of libraries is damaged");
}

}  // namespace

std::vector<std::string> needed_libraries(std::string& image) {
  if (!image.starts_with(ELFMAG)) {
    throw InputError(image.empty() ? "the file is empty"
                                   : "it is neither a shared library nor a .py file");
  }
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(image.data(), image.size()),
                                                     elf_end);
  const std::vector<GElf_Phdr> segments = segments_of(elf.get(), image.size());
  const auto dynamic = std::ranges::find(segments, PT_DYNAMIC, &GElf_Phdr::p_type);
  if (dynamic == segments.end()) throw InputError("it has no dynamic symbols");

  Elf_Data* entries =
      elf_getdata_rawchunk(elf.get(), dynamic->p_offset, dynamic->p_filesz, ELF_T_DYN);
  std::uint64_t strings = 0;
  std::vector<std::uint64_t> offsets;
  GElf_Dyn entry{};
  for (int i = 0; gelf_getdyn(entries, i, &entry) && entry.d_tag != DT_NULL; ++i) {
    if (entry.d_tag == DT_STRTAB) strings = entry.d_un.d_ptr;
    if (entry.d_tag == DT_NEEDED) offsets.push_back(entry.d_un.d_val);
  }
  if (offsets.size() > kMostLibraries) throw InputError("it needs too many libraries");

  std::vector<std::string> names;
  names.reserve(offsets.size());
  for (const std::uint64_t offset : offsets) {
    names.push_back(string_at(strings + offset, segments, image));
  }
  return names;
}

}  // namespace truce
