#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "data/text/decompression.hpp"
#include "lasius/internal/arrow_program.hpp"

namespace lasius::detail {

/// A file's bytes, decompressed if need be. Those of Parquet or Arrow come as CSV. "-" is standard
/// input.
class ByteStream {
 public:
  /// Throws Error, also for formats that are known not to be text.
  explicit ByteStream(const std::filesystem::path& path);
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;

  /// "parquet" or "arrow" if it has been converted from that, and else empty.
  [[nodiscard]] std::string_view converted_from() const { return converted_from_; }

  /// The first bytes, until they have been read.
  [[nodiscard]] std::string_view head() const { return head_; }

  /// Fills the front of `buffer` and returns how much of it; 0 at the end. After a failure it
  /// always throws, so that a guess which catches the error cannot take it for the end.
  std::size_t read(std::span<char> buffer);

 private:
  std::string_view next_packed();
  void fill_head();
  std::size_t read_past_head(std::span<char> buffer);

  InputFile file_;
  std::string name_;
  std::string head_;
  std::string packed_;  ///< The piece of the file that the decompressor is reading.
  std::exception_ptr failure_;
  std::uint64_t packed_size_ = 0;
  std::uint64_t plain_size_ = 0;
  std::unique_ptr<Decompressor> decompressor_;
  std::string_view converted_from_;
  std::optional<ArrowProgram> converter_;
};

}  // namespace lasius::detail
