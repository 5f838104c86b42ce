#pragma once

#include <sys/types.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/support.hpp"

namespace lasius::test {

using Words = std::vector<std::string>;

struct Finished {
  int code = 0;  ///< 128 + the signal's number if one killed it.
  std::string out;
  std::string err;

  /// Requires success.
  [[nodiscard]] nlohmann::json json() const;
};

/// A program running in a folder.
class Process {
 public:
  Process(const Folder& folder, Words command);

  void signal(int number) const;
  /// Returns once the program has its own handler for Ctrl-C.
  void await_handler() const;
  [[nodiscard]] Finished wait() const;

 private:
  Folder streams_;
  pid_t id_ = 0;
};

/// The lasius command with these arguments.
Words lasius_command(Words arguments);

Finished run_lasius(const Folder& folder, Words arguments);

/// Checks for this exit code, nothing on standard output, and one line of error with `part` in it.
void check_refusal(const Finished& finished, int code, std::string_view part);

}  // namespace lasius::test
