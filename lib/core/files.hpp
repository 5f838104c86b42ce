#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace lasius::detail {

/// A file opened for reading; "-" is standard input. Failures throw Error with the path and the
/// system's reason.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// Fills the front of `buffer` and returns how much of it; 0 at the end of the file.
  std::size_t read(std::span<char> buffer);

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// For text of up to 1 GB.
std::string read_file(const std::filesystem::path& path);

}  // namespace lasius::detail
