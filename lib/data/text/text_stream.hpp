#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "data/text/byte_stream.hpp"
#include "lasius/notice.hpp"

namespace lasius::detail {

/// A file's text as UTF-8. Its encoding is that of its byte-order mark, or else the given one, or
/// else UTF-8.
class TextStream {
 public:
  /// `encoding` is as in Dialect. Throws OptionError if it is unknown.
  TextStream(const std::filesystem::path& path, const std::string& encoding);
  TextStream(const TextStream&) = delete;
  TextStream& operator=(const TextStream&) = delete;
  ~TextStream();

  /// Appends to `buffer`. False at the end of the file, or at bytes that are no text.
  bool read_more(std::string& buffer);
  /// Whether it has ended at such bytes.
  [[nodiscard]] bool is_damaged() const { return is_damaged_; }

  [[nodiscard]] std::string_view converted_from() const { return bytes_.converted_from(); }
  [[nodiscard]] const std::string& encoding() const { return encoding_; }
  [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

 private:
  struct Converter;

  ByteStream bytes_;
  std::string encoding_;
  std::unique_ptr<Converter> converter_;
  std::string undecoded_;
  std::vector<Notice> notices_;
  bool has_ended_ = false;
  bool is_damaged_ = false;
};

}  // namespace lasius::detail
