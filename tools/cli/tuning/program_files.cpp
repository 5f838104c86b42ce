#include "tuning/program_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "process/file_contents.hpp"

namespace lasius::cli {
namespace {

bool names_code(const std::filesystem::path& word) {
  constexpr std::array script_endings{".awk", ".bash", ".jar", ".jl", ".js", ".lua", ".m",
                                      ".pl",  ".py",   ".R",   ".r",  ".rb", ".sh"};
  constexpr std::string_view elf_mark = "\177ELF";
  std::error_code no_path;
  if (!std::filesystem::is_regular_file(word, no_path)) return false;
  if (::access(word.c_str(), R_OK) != 0) return false;
  if (std::ranges::count(script_endings, word.extension().string()) > 0) return true;
  const std::string start = contents_of(word, elf_mark.size());
  return start.starts_with("#!") || start == elf_mark;
}

}  // namespace

ProgramFiles program_files_of(const CommandLine& command) {
  ProgramFiles files;
  for (std::size_t place = 0; place < command.size(); ++place) {
    if (names_code(command[place])) files[place] = digest_of(contents_of(command[place]));
  }
  return files;
}

}  // namespace lasius::cli
