#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace lasius::detail {

/// Streams a text file's lines as UTF-8, whatever ends them. Until `commit`, it keeps what it has
/// read, so that a caller can look ahead and `rewind` even on a pipe.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path);

  /// The next line without its ending, valid until the next call.
  std::optional<std::string_view> next();

  void rewind();
  /// Promises not to rewind again.
  void commit() { keeping_ = false; }

  /// The number of the last line read, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Throws Error as "file: line 3: problem".
  [[noreturn]] void fail(std::string_view problem) const { fail_at(line_, problem); }
  [[noreturn]] void fail_at(std::size_t line, std::string_view problem) const;

 private:
  bool read_more();
  std::string_view decoded(std::string_view line);

  std::string name_;
  InputFile file_;
  std::string buffer_;
  std::string converted_;
  std::size_t position_ = 0;
  std::size_t line_ = 0;
  bool keeping_ = true;
};

}  // namespace lasius::detail
