#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace lasius::detail {

class ByteStream {
 public:
  virtual ~ByteStream() = default;
  /// Fills the front of `buffer`, which is not tiny, and returns how much of it; 0 at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

/// A file's bytes, with gzip undone and UTF-16 turned into UTF-8. "-" is standard input. Throws
/// Error, also for formats that are known not to be text.
std::unique_ptr<ByteStream> open_text(const std::filesystem::path& path);

/// Returns false if the bytes are not Windows-1252.
bool from_windows_1252(std::string bytes, std::string& utf8);

}  // namespace lasius::detail
