#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace lasius::detail {

/// A file's bytes, with gzip undone. "-" is standard input.
class ByteStream {
 public:
  /// Throws Error, also for formats that are known not to be text.
  explicit ByteStream(const std::filesystem::path& path);
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  ~ByteStream();

  /// The first bytes, until they have been read.
  [[nodiscard]] std::string_view head() const { return head_; }

  /// Fills the front of `buffer` and returns how much of it; 0 at the end.
  std::size_t read(std::span<char> buffer);

 private:
  class Gunzip;

  void fill_head();
  std::size_t read_past_head(std::span<char> buffer);

  InputFile file_;
  std::unique_ptr<Gunzip> gunzip_;
  std::string head_;
};

}  // namespace lasius::detail
