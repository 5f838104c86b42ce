#pragma once

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "lasius/error.hpp"

namespace lasius::cli {

/// Throws Error, with the system's reason after `action`.
[[noreturn]] inline void fail_to(std::string_view action, int code = errno) {
  throw Error(fmt::format("cannot {}: {}", action, std::generic_category().message(code)));
}

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

  /// Writes all of the text. Throws Error, with `name` in its message.
  void write(std::string_view text, const std::string& name) const {
    while (!text.empty()) {
      const ssize_t written = ::write(number_, text.data(), text.size());
      if (written < 0) fail_to("write " + name);
      text.remove_prefix(static_cast<std::size_t>(written));
    }
  }

 private:
  int number_;
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_to("make a pipe");
    source = Descriptor(ends[0]);
    sink = Descriptor(ends[1]);
  }

  Descriptor source;
  Descriptor sink;
};

/// Whether the path leads to the file that the descriptor has open.
inline bool is_open_as(const char* path, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return ::stat(path, &named) == 0 && ::fstat(descriptor, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

}  // namespace lasius::cli
