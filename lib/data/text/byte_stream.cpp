#include "data/text/byte_stream.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t packed_chunk_size = 1U << 16U;
/// Enough for any format's signature.
constexpr std::size_t head_size = 512;

/// Empty for any other format.
std::string_view arrow_format_of(std::string_view head) {
  using namespace std::string_view_literals;
  if (head.starts_with("PAR1\x15")) return "parquet";
  return head.starts_with("ARROW1\0"sv) || head.starts_with("\xff\xff\xff\xff") ? "arrow" : "";
}

void refuse_known_formats(std::string_view head, const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> formats{
      {{"PK\3\4", "a zip archive or a spreadsheet"},
       {"\xd0\xcf\x11\xe0", "an Excel workbook"},
       {"PK\5\6", "an empty zip archive"},
       {"\x1f\x8b", "compressed twice"},
       {"7z\xbc\xaf", "a 7z archive"}}};
  for (const auto& [magic, format] : formats) {
    if (head.starts_with(magic))
      fail("{}: this is {}; save the table as CSV in UTF-8", name, format);
  }
  if (!arrow_format_of(head).empty())
    fail("{}: Parquet and Arrow are read from plain files, neither packed nor piped", name);
  constexpr std::size_t place_of_tar_magic = 257;
  if (head.find("ustar") == place_of_tar_magic && head.find('\0') < place_of_tar_magic)
    fail("{}: this is a tar archive; unpack the table first", name);
}

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& path) : file_(path), name_(path.string()) {
  fill_head();
  if (path != "-" && std::filesystem::is_regular_file(path))
    converted_from_ = arrow_format_of(head_);
  if (!converted_from_.empty()) {
    converter_.emplace(std::vector<std::string>{"read", name_}, STDIN_FILENO, name_);
    head_.clear();
    fill_head();
    return;
  }
  packed_ = head_;
  decompressor_ = decompressor_for(
      head_, [this] { return next_packed(); }, name_);
  if (decompressor_) {
    head_.clear();
    fill_head();
  }
  refuse_known_formats(head_, name_);
}

std::string_view ByteStream::next_packed() {
  // The first piece is the head, which has been read already.
  if (packed_size_ > 0) {
    packed_.resize(packed_chunk_size);
    packed_.resize(file_.read(packed_));
  }
  packed_size_ += packed_.size();
  return packed_;
}

void ByteStream::fill_head() {
  std::array<char, head_size> chunk{};
  while (head_.size() < head_size) {
    const std::size_t count = read_past_head(chunk);
    if (count == 0) break;
    head_.append(chunk.data(), count);
  }
}

std::size_t ByteStream::read_past_head(std::span<char> buffer) {
  if (converter_) return converter_->read(buffer);
  if (!decompressor_) return file_.read(buffer);
  constexpr std::uint64_t most_ratio = 200;
  constexpr std::uint64_t always_allowed = 1ULL << 27U;
  constexpr std::uint64_t most_bytes = 1ULL << 33U;
  const std::size_t count = decompressor_->read(buffer);
  plain_size_ += count;
  if (plain_size_ > std::clamp(most_ratio * packed_size_, always_allowed, most_bytes))
    fail("{}: it expands past the limit of 200 times its size or 8 GB; unpack it first", name_);
  return count;
}

std::size_t ByteStream::read(std::span<char> buffer) {
  if (failure_) std::rethrow_exception(failure_);
  try {
    if (head_.empty()) return read_past_head(buffer);
  } catch (const Error&) {
    failure_ = std::current_exception();
    throw;
  }
  const std::size_t count = head_.copy(buffer.data(), buffer.size());
  head_.erase(0, count);
  return count;
}

}  // namespace lasius::detail
