#include "core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/checks.hpp"
#include "lasius/system.hpp"

namespace lasius {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(std::string_view action, const fs::path& path, int code = errno) {
  detail::fail("cannot {} {}: {}", action, path.empty() ? "''" : path.string(),
               std::generic_category().message(code));
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fs::path follow_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path place = path;
  for (int link = 0; link < most_links; ++link) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(place, not_a_link);
    if (not_a_link) return place;
    place = place.parent_path() / next;
  }
  fail_to("write", path, ELOOP);
}

/// A file being written. A regular one is built under another name, and removed unless committed.
class OutputFile {
 public:
  explicit OutputFile(fs::path path) : path_(std::move(path)) {
    if (path_.empty()) fail_to("write", path_, ENOENT);
    struct stat old {};
    const bool exists = ::stat(path_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) fail_to("write", path_);
    if (exists && S_ISDIR(old.st_mode)) fail_to("write", path_, EISDIR);
    if (exists && ::access(path_.c_str(), W_OK) != 0) fail_to("write", path_);
    if (exists && !S_ISREG(old.st_mode)) return;

    destination_ = follow_links(path_);
    for (int attempt = 0; descriptor_ < 0; ++attempt) {
      draft_ = destination_.parent_path() / fmt::format(".lasius-{}-{}.tmp", ::getpid(), attempt);
      descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      if (descriptor_ < 0 && errno != EEXIST) fail_to("write", path_);
    }
    if (exists) ::fchmod(descriptor_, old.st_mode & 0777U);
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  ~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!draft_.empty()) ::unlink(draft_.c_str());
  }

  void commit(std::string_view contents) {
    if (draft_.empty()) descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to("write", path_);
    while (!contents.empty()) {
      const ssize_t written = ::write(descriptor_, contents.data(), contents.size());
      if (written < 0 && errno != EINTR) fail_to("write", path_);
      if (written > 0) contents.remove_prefix(static_cast<std::size_t>(written));
    }
    if (draft_.empty()) return;
    if (::fsync(descriptor_) != 0 || ::rename(draft_.c_str(), destination_.c_str()) != 0) {
      fail_to("write", path_);
    }
    draft_.clear();
  }

 private:
  fs::path path_;
  fs::path destination_;
  fs::path draft_;  ///< Empty for a device or a pipe.
  int descriptor_ = -1;
};

}  // namespace

void replace_file(const fs::path& path, std::string_view contents) {
  OutputFile(path).commit(contents);
}

void check_writable(const fs::path& path) { const OutputFile abandoned(path); }

namespace detail {

InputFile::InputFile(fs::path path)
    : path_(std::move(path)),
      descriptor_(path_ == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_to("read", path_);
}

InputFile::~InputFile() { ::close(descriptor_); }

std::size_t InputFile::read(std::span<char> buffer) {
  while (true) {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) fail_to("read", path_);
  }
}

std::string read_file(const fs::path& path) {
  InputFile file(path);
  std::string contents;
  std::array<char, 65'536> buffer{};
  while (const std::size_t count = file.read(buffer)) {
    contents.append(buffer.data(), count);
    if (contents.size() > 1U << 30U) fail("{}: the file is past the limit of 1 GB", path.string());
    if (contents.front() == 0) break;  // no text starts so, and a device may never end
  }
  return contents;
}

}  // namespace detail
}  // namespace lasius
