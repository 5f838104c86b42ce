#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "lasius/error.hpp"

// For the command, and not installed.
namespace lasius {

/// A run of lasius-arrow, which is looked for beside this program and then on the path.
class LASIUS_API ArrowProgram {
 public:
  /// `input` is its standard input, and `file` is for messages. Throws Error if it is not
  /// installed.
  ArrowProgram(std::vector<std::string> arguments, int input, std::string file);
  ArrowProgram(const ArrowProgram&) = delete;
  ArrowProgram& operator=(const ArrowProgram&) = delete;
  ~ArrowProgram();

  /// Fills the front of `buffer` from its output, and returns how much of it; 0 at the end. Throws
  /// Error if it has failed.
  std::size_t read(std::span<char> buffer);

 private:
  std::string file_;
  int process_ = 0;
  int output_ = -1;
  int errors_ = -1;
};

}  // namespace lasius
