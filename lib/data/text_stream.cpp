#include "data/text_stream.hpp"

#include <iconv.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/checks.hpp"
#include "core/files.hpp"

namespace lasius::detail {
namespace {

using Stream = std::unique_ptr<ByteStream>;
using namespace std::string_view_literals;

constexpr std::size_t chunk_size = 1U << 16U;

class FileStream final : public ByteStream {
 public:
  explicit FileStream(const std::filesystem::path& path) : file_(path) {}
  std::size_t read(std::span<char> buffer) override { return file_.read(buffer); }

 private:
  InputFile file_;
};

/// Lets the first bytes be seen before they are read.
class Preview final : public ByteStream {
 public:
  explicit Preview(Stream source) : source_(std::move(source)) {
    std::string chunk(chunk_size, 0);
    while (head_.size() < 8) {
      const std::size_t count = source_->read(chunk);
      if (count == 0) break;
      head_.append(chunk, 0, count);
    }
  }

  [[nodiscard]] std::string_view head() const { return head_; }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = head_.copy(buffer.data(), buffer.size());
    head_.erase(0, count);
    return count > 0 ? count : source_->read(buffer);
  }

 private:
  Stream source_;
  std::string head_;
};

class GzipStream final : public ByteStream {
 public:
  GzipStream(Stream source, std::string name) : source_(std::move(source)), name_(std::move(name)) {
    if (inflateInit2(&state_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() override { inflateEnd(&state_); }

  std::size_t read(std::span<char> buffer) override {
    state_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    state_.avail_out = static_cast<uInt>(buffer.size());
    while (state_.avail_out == buffer.size()) {
      if (state_.avail_in == 0) {
        state_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        packed_bytes_ += state_.avail_in = static_cast<uInt>(source_->read(packed_));
        if (state_.avail_in == 0 && between_members_) return 0;
      }
      const int status = inflate(&state_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END)
        fail("{}: the gzip data is damaged or cut short", name_);
      between_members_ = status == Z_STREAM_END;
      if (between_members_) inflateReset(&state_);
    }
    const std::size_t count = buffer.size() - state_.avail_out;
    plain_bytes_ += count;
    if (plain_bytes_ > std::clamp<std::uint64_t>(200 * packed_bytes_, 1ULL << 27U, 1ULL << 33U)) {
      fail("{}: it expands past the limit for gzip, 200 times its size or 8 GB; unpack it first",
           name_);
    }
    return count;
  }

 private:
  Stream source_;
  std::string name_;
  z_stream state_{};
  std::array<char, chunk_size> packed_{};
  std::uint64_t packed_bytes_ = 0;
  std::uint64_t plain_bytes_ = 0;
  bool between_members_ = false;
};

class ToUtf8 {
 public:
  explicit ToUtf8(const char* encoding) : handle_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1)
      fail("this system cannot convert {} text", encoding);
  }
  ToUtf8(const ToUtf8&) = delete;
  ToUtf8& operator=(const ToUtf8&) = delete;
  ~ToUtf8() { iconv_close(handle_); }

  /// Takes what it can off `bytes`, and returns how much it wrote.
  std::size_t convert(std::string& bytes, std::span<char> buffer) {
    char* in = bytes.data();
    char* out = buffer.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = buffer.size();
    iconv(handle_, &in, &in_left, &out, &out_left);
    bytes.erase(0, bytes.size() - in_left);
    return buffer.size() - out_left;
  }

 private:
  iconv_t handle_;
};

class Utf16Stream final : public ByteStream {
 public:
  Utf16Stream(Stream source, std::string name, const char* encoding)
      : source_(std::move(source)), name_(std::move(name)), converter_(encoding) {}

  std::size_t read(std::span<char> buffer) override {
    while (true) {
      if (const std::size_t count = converter_.convert(pending_, buffer)) return count;
      const std::size_t count = pending_.size() < 4 ? source_->read(buffer) : 0;
      if (count == 0 && pending_.empty()) return 0;
      if (count == 0) fail("{}: the UTF-16 text is damaged or cut short", name_);
      pending_.append(buffer.data(), count);
    }
  }

 private:
  Stream source_;
  std::string name_;
  ToUtf8 converter_;
  std::string pending_;
};

void refuse_known_formats(std::string_view head, const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> formats{
      {{"PK\3\4", "a zip archive or a spreadsheet"},
       {"\xd0\xcf\x11\xe0", "an Excel workbook"},
       {"PAR1\x15", "Parquet"},
       {"BZh91AY", "bzip2 data"},
       {"\3757zXZ", "xz data"},
       {"\x28\xb5\x2f\xfd", "zstd data"},
       {"\xff\xfe\0\0"sv, "UTF-32 text"}}};
  for (const auto& [magic, format] : formats) {
    if (head.starts_with(magic))
      fail("{}: this is {}; save the table as CSV in UTF-8", name, format);
  }
}

}  // namespace

Stream open_text(const std::filesystem::path& path) {
  auto stream = std::make_unique<Preview>(std::make_unique<FileStream>(path));
  if (stream->head().starts_with("\x1f\x8b")) {
    stream = std::make_unique<Preview>(std::make_unique<GzipStream>(std::move(stream), path));
  }
  const std::string_view head = stream->head();
  refuse_known_formats(head, path);
  // Without a byte-order mark, UTF-16 shows in the zeros beside its first two characters.
  const auto zeros_at = [&](std::size_t at) {
    return head.size() >= 4 && head[at] == 0 && head[at + 2] == 0 && head[1 - at] != 0;
  };
  const bool little = head.starts_with("\xff\xfe") || zeros_at(1);
  if (!little && !head.starts_with("\xfe\xff") && !zeros_at(0)) return stream;
  return std::make_unique<Utf16Stream>(std::move(stream), path, little ? "UTF-16LE" : "UTF-16BE");
}

bool from_windows_1252(std::string bytes, std::string& utf8) {
  utf8.resize(3 * bytes.size());
  utf8.resize(ToUtf8("WINDOWS-1252").convert(bytes, utf8));
  return bytes.empty();
}

}  // namespace lasius::detail
