#include "data/text/line_reader.hpp"

#include <algorithm>

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t longest_line = 16U << 20U;
/// Files that were joined have one at the start of each part.
constexpr std::string_view byte_order_mark = "\ufeff";

/// In windows, so that a file with one kind of line end is not searched to its end for the other.
std::size_t find_line_end(std::string_view text, std::size_t from) {
  constexpr std::size_t window = 1'024;
  for (; from < text.size(); from += window) {
    const std::string_view part = text.substr(from, window);
    const std::size_t feed = part.find('\n');
    const std::size_t end = std::min(feed, part.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return from + end;
  }
  return text.size();
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& path, const std::string& encoding)
    : name_(path.string()),
      encoding_(encoding),
      stream_(std::make_unique<TextStream>(path, encoding)) {}

std::size_t LineReader::likely_total(std::size_t count) const {
  std::error_code unknown;
  const auto bytes = static_cast<double>(std::filesystem::file_size(name_, unknown));
  if (unknown || position_ == 0 || bytes == 0) return count;
  constexpr double headroom = 1.05;  // a vector that is reserved too short doubles in size
  const double share_read = static_cast<double>(position_) / bytes;
  return static_cast<std::size_t>(headroom * static_cast<double>(count) / share_read);
}

void LineReader::rewind() { position_ = line_ = 0; }

void LineReader::read_ahead(const std::function<void()>& walk) {
  std::error_code absent;
  const bool can_reopen = name_ != "-" && std::filesystem::is_regular_file(name_, absent);
  rewind();
  may_rewind_ = !can_reopen;
  walk();
  if (can_reopen) *this = LineReader(name_, encoding_);
  rewind();
  commit();
}

void LineReader::fail_at(std::size_t line, std::string_view problem) const {
  if (line == 0) detail::fail("{}: {}", name_, problem);
  detail::fail("{}: line {}: {}", name_, line, problem);
}

void LineReader::refuse_next_line(std::string_view reason) const {
  throw Error(Notice{
      .code = "undecodable-text",
      .text = fmt::format("{}: line {}: this is not {} text{}", name_, line_ + 1,
                          stream_->encoding(), reason),
      .line = line_ + 1,
      .remedies = {{"encoding", "",
                    "names the file's encoding, such as windows-1252, windows-1251 or utf-16le"}}});
}

bool LineReader::read_more() {
  if (!may_rewind_) {
    buffer_.erase(0, position_);
    position_ = 0;
  }
  // While a string grows, it holds its old storage and a new one of twice the size.
  constexpr double copies_while_growing = 3;
  require_memory(copies_while_growing * static_cast<double>(buffer_.size()), name_);
  return stream_->read_more(buffer_);
}

std::optional<std::string_view> LineReader::next() {
  std::size_t length = 0;
  reported_line_ = 0;
  // Stop with a byte after the line's end in view, to tell CR from CRLF.
  do {
    length = find_line_end(std::string_view(buffer_).substr(position_), length);
    if (length > longest_line) fail_at(line_ + 1, "the line is longer than the limit of 16 MB");
  } while (position_ + length + 1 >= buffer_.size() && read_more());

  const auto rest = std::string_view(buffer_).substr(position_);
  std::string_view line = rest.substr(0, length);
  const bool ends_at_damage = length == rest.size() && stream_->is_damaged();
  if (ends_at_damage) refuse_next_line("");
  if (line.find('\0') != std::string_view::npos) refuse_next_line(", since it has a zero byte");
  if (rest.empty()) return std::nullopt;
  const std::size_t ending = rest.substr(length).starts_with("\r\n") ? 2 : 1;
  position_ += std::min(rest.size(), length + ending);
  ++line_;
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return line;
}

}  // namespace lasius::detail
