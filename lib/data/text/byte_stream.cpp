#include "data/text/byte_stream.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t packed_chunk_size = 1U << 16U;
/// Enough for any format's signature.
constexpr std::size_t head_size = 64;
constexpr std::string_view gzip_signature = "\x1f\x8b";

void refuse_known_formats(std::string_view head, const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> formats{
      {{"PK\3\4", "a zip archive or a spreadsheet"},
       {"\xd0\xcf\x11\xe0", "an Excel workbook"},
       {"PAR1\x15", "Parquet"},
       {"BZh91AY", "bzip2 data"},
       {"\3757zXZ", "xz data"},
       {"\x28\xb5\x2f\xfd", "zstd data"}}};
  for (const auto& [magic, format] : formats) {
    if (head.starts_with(magic))
      fail("{}: this is {}; save the table as CSV in UTF-8", name, format);
  }
}

}  // namespace

/// Inflates one gzip member after another. zlib's gzread does so too, but it drops whatever follows
/// the last member without a sign.
class ByteStream::Gunzip {
 public:
  /// `head` is what has been read from `file` already.
  Gunzip(InputFile& file, std::string head, std::string name)
      : file_(file), name_(std::move(name)), packed_(std::move(head)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&state_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
    offer(packed_.size());
    packed_size_ = packed_.size();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&state_); }

  std::size_t read(std::span<char> buffer) {
    state_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    state_.avail_out = static_cast<uInt>(buffer.size());
    while (state_.avail_out == buffer.size() && !finished_) {
      refill();
      const int status = inflate(&state_, Z_NO_FLUSH);
      if (status == Z_STREAM_END) {
        finished_ = !find_next_member();
        inflateReset(&state_);
      } else if (status != Z_OK) {
        fail("{}: the gzip data is damaged or cut short", name_);
      }
    }
    const std::size_t count = buffer.size() - state_.avail_out;
    plain_size_ += count;
    check_expansion();
    return count;
  }

 private:
  void offer(std::size_t count) {
    state_.next_in = reinterpret_cast<Bytef*>(packed_.data());
    state_.avail_in = static_cast<uInt>(count);
  }

  /// Returns whether any input is left.
  bool refill() {
    if (state_.avail_in == 0) {
      packed_.resize(packed_chunk_size);
      offer(file_.read(packed_));
      packed_size_ += state_.avail_in;
    }
    return state_.avail_in > 0;
  }

  /// Passes over the zeros with which tapes and some archivers fill a block.
  bool find_next_member() {
    while (refill() && *state_.next_in == 0) {
      ++state_.next_in;
      --state_.avail_in;
    }
    if (state_.avail_in == 0) return false;
    if (*state_.next_in == static_cast<Bytef>(gzip_signature.front())) return true;
    fail("{}: the gzip data ends after byte {}, and what follows would be lost", name_,
         packed_size_ - state_.avail_in);
  }

  void check_expansion() const {
    constexpr std::uint64_t most_ratio = 200;
    constexpr std::uint64_t always_allowed = 1ULL << 27U;
    constexpr std::uint64_t most_bytes = 1ULL << 33U;
    if (plain_size_ > std::clamp(most_ratio * packed_size_, always_allowed, most_bytes)) {
      fail("{}: it expands past the limit for gzip, 200 times its size or 8 GB; unpack it first",
           name_);
    }
  }

  InputFile& file_;
  std::string name_;
  std::string packed_;
  z_stream state_{};
  std::uint64_t packed_size_ = 0;
  std::uint64_t plain_size_ = 0;
  bool finished_ = false;
};

ByteStream::ByteStream(const std::filesystem::path& path) : file_(path) {
  fill_head();
  if (head_.starts_with(gzip_signature)) {
    gunzip_ = std::make_unique<Gunzip>(file_, std::exchange(head_, {}), path.string());
    fill_head();
  }
  refuse_known_formats(head_, path.string());
}

ByteStream::~ByteStream() = default;

void ByteStream::fill_head() {
  std::array<char, head_size> chunk{};
  while (head_.size() < head_size) {
    const std::size_t count = read_past_head(chunk);
    if (count == 0) break;
    head_.append(chunk.data(), count);
  }
}

std::size_t ByteStream::read_past_head(std::span<char> buffer) {
  return gunzip_ ? gunzip_->read(buffer) : file_.read(buffer);
}

std::size_t ByteStream::read(std::span<char> buffer) {
  if (head_.empty()) return read_past_head(buffer);
  const std::size_t count = head_.copy(buffer.data(), buffer.size());
  head_.erase(0, count);
  return count;
}

}  // namespace lasius::detail
