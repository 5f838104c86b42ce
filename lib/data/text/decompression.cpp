#include "data/text/decompression.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

[[noreturn]] void refuse_damaged(const std::string& name, const std::string& cause = {}) {
  fail("{}: the compressed data is damaged or cut short{}", name, cause);
}

[[noreturn]] void refuse_trailing_bytes(const std::string& name, std::uint64_t end) {
  fail("{}: the compressed data ends after byte {}, and what follows would be lost", name, end);
}

/// Reads gzip with zlib's inflate. libarchive skips gzip's checksum, and both it and zlib's gzread
/// drop whatever follows the last member without a sign.
class Gunzip final : public Decompressor {
 public:
  Gunzip(NextBytes packed, std::string name) : packed_(std::move(packed)), name_(std::move(name)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&state_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() override { inflateEnd(&state_); }

  std::size_t read(std::span<char> buffer) override {
    state_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    state_.avail_out = static_cast<uInt>(buffer.size());
    while (state_.avail_out == buffer.size() && !finished_) {
      refill();
      const int status = inflate(&state_, Z_NO_FLUSH);
      if (status == Z_OK) continue;
      if (status != Z_STREAM_END) refuse_damaged(name_);
      finished_ = !find_next_member();
      inflateReset(&state_);
    }
    return buffer.size() - state_.avail_out;
  }

 private:
  /// Returns whether any input is left.
  bool refill() {
    if (state_.avail_in > 0) return true;
    const std::string_view piece = packed_();
    state_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));
    state_.avail_in = static_cast<uInt>(piece.size());
    packed_size_ += piece.size();
    return !piece.empty();
  }

  /// Passes over the zeros with which tapes and some archivers fill a block.
  bool find_next_member() {
    while (refill() && *state_.next_in == 0) {
      ++state_.next_in;
      --state_.avail_in;
    }
    if (state_.avail_in == 0) return false;
    constexpr Bytef member_start = 0x1f;
    if (*state_.next_in == member_start) return true;
    refuse_trailing_bytes(name_, packed_size_ - state_.avail_in);
  }

  NextBytes packed_;
  std::string name_;
  z_stream state_{};
  std::uint64_t packed_size_ = 0;
  bool finished_ = false;
};

/// Reads the other formats with libarchive.
class ArchiveReader final : public Decompressor {
 public:
  ArchiveReader(int (*support_format)(archive*), NextBytes packed, std::string name)
      : packed_(std::move(packed)), name_(std::move(name)) {
    if (!archive_) throw std::bad_alloc();
    support_format(archive_.get());
    if (!is_zip(support_format)) archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    check(archive_read_open(archive_.get(), this, nullptr, give_piece, nullptr));
    const bool is_recognised = archive_filter_code(archive_.get(), 0) != ARCHIVE_FILTER_NONE;
    if (!is_recognised && !is_zip(support_format)) refuse_damaged(name_);
    file_ = next_file();
    if (file_ && is_part_of_workbook(*file_))
      fail("{}: this is a spreadsheet; save the table as CSV in UTF-8", name_);
  }

  std::size_t read(std::span<char> buffer) override {
    if (!file_) return 0;
    const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size());
    check(count);
    if (count == 0) refuse_rest();
    return static_cast<std::size_t>(count);
  }

 private:
  static bool is_zip(int (*support_format)(archive*)) {
    return support_format == archive_read_support_format_zip_streamable;
  }

  static bool is_part_of_workbook(std::string_view file) {
    return file.ends_with(".xml") || file.ends_with(".rels") || file == "mimetype";
  }

  /// An exception must not pass through libarchive, so it is kept for `check`.
  static la_ssize_t give_piece(archive* /*unused*/, void* context, const void** piece) {
    auto& self = *static_cast<ArchiveReader*>(context);
    try {
      const std::string_view bytes = self.packed_();
      *piece = bytes.data();
      self.packed_size_ += std::ssize(bytes);
      return std::ssize(bytes);
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  void check(la_ssize_t status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= 0) return;
    const char* cause = archive_error_string(archive_.get());
    refuse_damaged(name_, cause == nullptr ? "" : fmt::format(" ({})", cause));
  }

  /// The next file's name. Folders, and the notes that macOS adds to an archive, are passed over.
  std::optional<std::string> next_file() {
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (status == ARCHIVE_EOF) return std::nullopt;
      // A name that the locale cannot spell is only a warning, and is then null.
      if (status != ARCHIVE_WARN) check(status);
      if (archive_entry_is_encrypted(entry) != 0)
        fail("{}: the archive has a password; unpack it first", name_);
      const char* path = archive_entry_pathname(entry);
      std::string file = path == nullptr ? "?" : path;
      const bool is_note = file.starts_with("__MACOSX/") || file.ends_with(".DS_Store");
      if (archive_entry_filetype(entry) == AE_IFREG && !is_note) return file;
    }
  }

  void refuse_rest() {
    const std::string first = *std::exchange(file_, std::nullopt);
    if (archive_format(archive_.get()) != ARCHIVE_FORMAT_RAW) {
      if (const std::optional<std::string> second = next_file()) {
        fail("{}: the archive holds several files, such as {} and {}; unpack the one to read",
             name_, in_quotes(first), in_quotes(*second));
      }
      return;
    }
    const la_int64_t end = archive_filter_bytes(archive_.get(), -1);
    if (end < packed_size_ || !packed_().empty()) refuse_trailing_bytes(name_, end);
  }

  NextBytes packed_;
  std::string name_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(),
                                                                  archive_read_free};
  std::optional<std::string> file_;  ///< Unset once it has been read.
  la_int64_t packed_size_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Decompressor> decompressor_for(std::string_view head, const NextBytes& packed,
                                               const std::string& name) {
  const auto with_libarchive = [&](int (*support_format)(archive*)) {
    return std::make_unique<ArchiveReader>(support_format, packed, name);
  };
  if (head.starts_with("\x1f\x8b")) return std::make_unique<Gunzip>(packed, name);
  if (head.starts_with("PK\3\4"))
    return with_libarchive(archive_read_support_format_zip_streamable);
  if (head.starts_with("\3757zXZ")) return with_libarchive(archive_read_support_filter_xz);
  // pzstd begins with a frame that readers skip.
  if (head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("\x50\x2a\x4d\x18"))
    return with_libarchive(archive_read_support_filter_zstd);
  if (head.starts_with("BZh") && (head.find("1AY&SY") == 4 || head.find("\x17rE8P") == 4))
    return with_libarchive(archive_read_support_filter_bzip2);
  return nullptr;
}

}  // namespace lasius::detail
