#include "process/file_lock.hpp"

#include <fcntl.h>

namespace lasius::cli {

void lock_file(const Descriptor& file, const std::string& name) {
  struct flock whole {};
  whole.l_type = F_WRLCK;
  whole.l_whence = SEEK_SET;
  if (::fcntl(file.number(), F_SETLK, &whole) == 0) return;
  // Any other error is from a file system without locks, where the run goes on unguarded.
  if (errno == EACCES || errno == EAGAIN) {
    throw Error(name + " is in use by another run: wait for it to end, or take another file");
  }
}

ReplacedFileLock::ReplacedFileLock(const std::string& path)
    : path_(std::filesystem::weakly_canonical(path) += ".lock") {
  // The last holder may remove the file between our opening and locking it.
  do {
    file_ = Descriptor(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file_.is_open()) fail_to("write " + path_.string());
    lock_file(file_, path);
  } while (!is_open_as(path_.c_str(), file_.number()));
}

ReplacedFileLock::~ReplacedFileLock() {
  // A lock file with contents is not ours to remove.
  if (::lseek(file_.number(), 0, SEEK_END) == 0) ::unlink(path_.c_str());
}

}  // namespace lasius::cli
