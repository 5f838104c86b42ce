#pragma once

#include <filesystem>
#include <string>

#include "process/descriptor.hpp"

namespace lasius::cli {

/// Keeps other runs from the file until this process closes any descriptor of it. Children do not
/// inherit the lock. Throws Error, with `name` in its message, if another run has it.
void lock_file(const Descriptor& file, const std::string& name);

/// Locks a file that gets replaced, and so cannot hold a lock: FILE.lock stands in for it.
class ReplacedFileLock {
 public:
  explicit ReplacedFileLock(const std::string& path);
  ReplacedFileLock(const ReplacedFileLock&) = delete;
  ReplacedFileLock& operator=(const ReplacedFileLock&) = delete;
  ~ReplacedFileLock();

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace lasius::cli
