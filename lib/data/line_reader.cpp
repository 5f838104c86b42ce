#include "data/line_reader.hpp"

#include <iconv.h>

#include <algorithm>

#include "core/checks.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t read_size = 1U << 16U;
constexpr std::size_t longest_line = 64U << 20U;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Returns false if the bytes are not Windows-1252 either.
bool from_windows_1252(std::string bytes, std::string& utf8) {
  utf8.resize(3 * bytes.size());
  char* in = bytes.data();
  char* out = utf8.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = utf8.size();
  iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return false;
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  utf8.resize(utf8.size() - out_left);
  return in_left == 0;
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& path) : name_(path.string()), file_(path) {}

void LineReader::rewind() { position_ = line_ = 0; }

void LineReader::fail_at(std::size_t line, std::string_view problem) const {
  detail::fail("{}: line {}: {}", name_, line, problem);
}

bool LineReader::read_more() {
  if (!keeping_) {
    buffer_.erase(0, position_);
    position_ = 0;
  }
  const std::size_t held = buffer_.size();
  buffer_.resize(held + read_size);
  buffer_.resize(held + file_.read({&buffer_[held], read_size}));
  return buffer_.size() > held;
}

std::optional<std::string_view> LineReader::next() {
  std::size_t length = 0;
  // Stop with a byte after the line's end in view, to tell CR from CRLF.
  do {
    const auto rest = std::string_view(buffer_).substr(position_);
    const auto* end = std::find_if(rest.begin() + length, rest.end(),
                                   [](char c) { return c == '\n' || c == '\r'; });
    length = static_cast<std::size_t>(end - rest.begin());
    if (length > longest_line) fail_at(line_ + 1, "the line is longer than the limit of 64 MB");
  } while (position_ + length + 1 >= buffer_.size() && read_more());

  const auto rest = std::string_view(buffer_).substr(position_);
  if (rest.empty()) return std::nullopt;
  position_ += std::min(rest.size(), length + (rest.substr(length).starts_with("\r\n") ? 2 : 1));
  ++line_;
  return decoded(rest.substr(0, length));
}

std::string_view LineReader::decoded(std::string_view line) {
  if (line_ == 1 && line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  const bool binary = line.find('\0') != std::string_view::npos;
  if (!binary && is_utf8(line)) return line;
  if (binary || !from_windows_1252(std::string(line), converted_)) {
    fail("this is not UTF-8 or Windows-1252 text; save the table as CSV in UTF-8");
  }
  return converted_;
}

}  // namespace lasius::detail
