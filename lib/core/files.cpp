#include "core/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

#include "core/checks.hpp"
#include "lasius/internal/files.hpp"
#include "lasius/system.hpp"

namespace lasius {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(std::string_view action, const fs::path& path, int code = errno) {
  detail::fail("cannot {} {}: {}", action, path.empty() ? "''" : path.string(),
               std::generic_category().message(code));
}

/// The path's folder, with its links resolved. Empty if the folder does not exist.
fs::path folder_of(const fs::path& path) {
  std::error_code absent;
  return fs::canonical(path.has_parent_path() ? path.parent_path() : ".", absent);
}

/// Whether it is an entry of /proc/ID/fd, which is where /dev/stdout and /dev/fd/N lead.
bool names_descriptor(const fs::path& path) {
  const fs::path folder = folder_of(path);
  return folder.filename() == "fd" && folder.string().starts_with("/proc/");
}

/// A descriptor that adds to what such an entry names; or -1, with errno set.
int join_descriptor(const fs::path& entry) {
  std::error_code absent;
  const std::string own_folder = (fs::canonical("/proc/self", absent) / "").string();
  if (!folder_of(entry).string().starts_with(own_folder)) {
    return ::open(entry.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  }
  // A copy shares the position in the file, so that later output comes after ours.
  const std::string name = entry.filename();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  if ((::fcntl(number, F_GETFL) & O_ACCMODE) == O_RDONLY) {
    errno = EBADF;
    return -1;
  }
  return ::fcntl(number, F_DUPFD_CLOEXEC, 0);
}

/// Gives a file the owner, group and permissions of an old one, as far as this user may.
void copy_ownership(const struct stat& old, int descriptor) {
  constexpr auto same_owner = static_cast<uid_t>(-1);
  for (const uid_t owner : {old.st_uid, same_owner}) {
    if (::fchown(descriptor, owner, old.st_gid) == 0) break;
  }
  ::fchmod(descriptor, old.st_mode & 0777U);
}

/// Makes a new name outlast a power cut. Not every folder can be opened or synced, and the file is
/// in place by now, so a failure is no error.
void sync_folder(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

/// Where a chain of symbolic links ends, whether or not a file is there yet. It ends at the name of
/// an open descriptor too.
fs::path follow_links(const fs::path& path) {
  constexpr int most_links = 40;  // Linux's own limit
  fs::path place = path;
  for (int link = 0; link < most_links; ++link) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(place, not_a_link);
    if (not_a_link || names_descriptor(place)) return place;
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

    destination_ = follow_links(path_);
    if (names_descriptor(destination_)) {
      descriptor_ = join_descriptor(destination_);
      if (descriptor_ < 0) fail_to("write", path_);
      return;
    }
    if (exists && ::access(path_.c_str(), W_OK) != 0) fail_to("write", path_);
    if (exists && !S_ISREG(old.st_mode)) return;

    open_temporary();
    if (exists) copy_ownership(old, descriptor_);
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  ~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
  }

  void append(std::string_view contents) {
    if (descriptor_ < 0) descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to("write", path_);
    write(contents);
  }

  void commit() {
    if (temporary_.empty()) return;
    if (::fsync(descriptor_) != 0 || ::rename(temporary_.c_str(), destination_.c_str()) != 0) {
      fail_to("write", path_);
    }
    temporary_.clear();
    sync_folder(folder_of(destination_));
  }

 private:
  void open_temporary() {
    for (int attempt = 0; descriptor_ < 0; ++attempt) {
      temporary_ =
          destination_.parent_path() / fmt::format(".lasius-{}-{}.tmp", ::getpid(), attempt);
      descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      if (descriptor_ < 0 && errno != EEXIST) fail_to("write", path_);
    }
  }

  void write(std::string_view contents) const {
    while (!contents.empty()) {
      const ssize_t written = ::write(descriptor_, contents.data(), contents.size());
      if (written >= 0) {
        contents.remove_prefix(static_cast<std::size_t>(written));
      } else if (errno == EAGAIN) {  // an inherited pipe may be non-blocking
        pollfd room{descriptor_, POLLOUT, 0};
        ::poll(&room, 1, -1);
      } else if (errno != EINTR) {
        fail_to("write", path_);
      }
    }
  }

  fs::path path_;
  fs::path destination_;
  fs::path temporary_;  ///< Empty for a device, a pipe or an open descriptor.
  int descriptor_ = -1;
};

}  // namespace

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file_in_pieces(path, [&](const auto& write) { write(contents); });
}

void replace_file_in_pieces(
    const fs::path& path,
    const std::function<void(const std::function<void(std::string_view)>& write)>& fill) {
  OutputFile file(path);
  fill([&](std::string_view piece) { file.append(piece); });
  file.commit();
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
  constexpr std::size_t most_bytes = 1U << 30U;
  InputFile file(path);
  std::string contents;
  std::array<char, 65'536> buffer{};
  while (const std::size_t count = file.read(buffer)) {
    contents.append(buffer.data(), count);
    if (contents.size() > most_bytes) fail("{}: the file is past the limit of 1 GB", path.string());
    if (contents.front() == 0) break;  // no text starts so, and a device may never end
  }
  return contents;
}

}  // namespace detail
}  // namespace lasius
