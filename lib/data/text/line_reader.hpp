#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/text/text_stream.hpp"
#include "lasius/notice.hpp"

namespace lasius::detail {

/// Streams a text file's lines as UTF-8, whatever ends them. Until `commit`, it keeps what it has
/// read, so that a caller can look ahead and `rewind` even on a pipe.
class LineReader {
 public:
  /// `encoding` is as in Dialect.
  explicit LineReader(const std::filesystem::path& path, const std::string& encoding = {});

  /// The next line without its ending, valid until the next call. Throws Error if it is no text.
  std::optional<std::string_view> next();

  void rewind();
  /// Promises not to rewind again.
  void commit() { may_rewind_ = false; }

  /// Lets `walk` read all lines from the first, and then starts again for good. Only a pipe is kept
  /// in memory meanwhile.
  void read_ahead(const std::function<void()>& walk);

  /// The number of the last line read, from 1.
  [[nodiscard]] std::size_t line() const { return reported_line_ > 0 ? reported_line_ : line_; }
  /// Makes an earlier line count as the last, until the next is read.
  void report_as_line(std::size_t line) { reported_line_ = line; }
  /// What `count` things in the lines so far would come to over the whole file, and a little more.
  [[nodiscard]] std::size_t likely_total(std::size_t count) const;
  /// As in ByteStream.
  [[nodiscard]] std::string_view converted_from() const { return stream_->converted_from(); }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<Notice>& notices() const { return stream_->notices(); }

  /// Throws Error as "file: line 3: problem".
  [[noreturn]] void fail(std::string_view problem) const { fail_at(line(), problem); }
  [[noreturn]] void fail_at(std::size_t line, std::string_view problem) const;

 private:
  bool read_more();
  [[noreturn]] void refuse_next_line(std::string_view reason) const;

  std::string name_;
  std::string encoding_;
  std::unique_ptr<TextStream> stream_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_ = 0;
  std::size_t reported_line_ = 0;
  bool may_rewind_ = true;
};

}  // namespace lasius::detail
