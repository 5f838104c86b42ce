#include "output/compressed_file.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>
#include <exception>
#include <map>
#include <memory>
#include <string>

#include "lasius/internal/files.hpp"

namespace lasius::cli {
namespace {

const std::map<std::string, int> filters_by_ending{{".gz", ARCHIVE_FILTER_GZIP},
                                                   {".bz2", ARCHIVE_FILTER_BZIP2},
                                                   {".xz", ARCHIVE_FILTER_XZ},
                                                   {".zst", ARCHIVE_FILTER_ZSTD},
                                                   {".zip", ARCHIVE_FILTER_NONE}};

class Compressor {
 public:
  Compressor(const std::filesystem::path& path, const WriteText& sink)
      : name_(path.string()), sink_(sink) {
    const bool is_zip = path.extension() == ".zip";
    check(
        archive_write_set_format(archive_.get(), is_zip ? ARCHIVE_FORMAT_ZIP : ARCHIVE_FORMAT_RAW));
    check(archive_write_add_filter(archive_.get(), filters_by_ending.at(path.extension())));
    check(archive_write_set_bytes_in_last_block(archive_.get(), 1));  // no padding
    check(archive_write_open(archive_.get(), this, nullptr, pass_on, nullptr));
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.stem().c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | S_IRUSR | S_IWUSR);
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    check(archive_write_header(archive_.get(), entry.get()));
  }
  Compressor(const Compressor&) = delete;

  void write(std::string_view text) {
    check(archive_write_data(archive_.get(), text.data(), text.size()));
  }
  void finish() { check(archive_write_close(archive_.get())); }

 private:
  /// No exception may pass through libarchive, so one waits for `check`.
  static la_ssize_t pass_on(archive* /*from*/, void* self, const void* bytes, std::size_t size) {
    auto& compressor = *static_cast<Compressor*>(self);
    try {
      compressor.sink_({static_cast<const char*>(bytes), size});
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      compressor.failure_ = std::current_exception();
      return -1;
    }
  }

  void check(la_ssize_t status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status < 0) throw Error("cannot compress " + name_);
  }

  std::string name_;
  const WriteText& sink_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, decltype(&archive_write_free)> archive_{archive_write_new(),
                                                                   archive_write_free};
};

}  // namespace

std::filesystem::path uncompressed_name(const std::filesystem::path& path) {
  return filters_by_ending.contains(path.extension()) ? path.parent_path() / path.stem() : path;
}

void replace_text(const std::filesystem::path& path,
                  const std::function<void(const WriteText&)>& fill) {
  if (!filters_by_ending.contains(path.extension())) return replace_file_in_pieces(path, fill);
  replace_file_in_pieces(path, [&](const WriteText& write) {
    Compressor compressor(path, write);
    fill([&](std::string_view text) { compressor.write(text); });
    compressor.finish();
  });
}

}  // namespace lasius::cli
