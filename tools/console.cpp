#include "console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>

namespace lasius::cli {
namespace {

/// One line on standard error, whatever control characters a file or an argument brought in.
void print_line(std::string line) {
  for (char& c : line) {
    if (static_cast<unsigned char>(c) < ' ') c = ' ';
  }
  static_cast<void>(std::fputs((line + '\n').c_str(), stderr));
}

}  // namespace

void Console::declare(Arguments& arguments) {
  arguments.section("Output");
  arguments.flag("--json", json_, "Print one JSON object, and nothing else, on standard output");
  arguments.flag("-q,--quiet", quiet_, "Show no progress line");
}

bool Console::shows_progress() const { return !quiet_ && ::isatty(STDERR_FILENO) != 0; }

void Console::result(const Json& json, std::string_view text) const {
  const std::string output =
      json_ ? json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n' : std::string(text);
  if (std::fwrite(output.data(), 1, output.size(), stdout) != output.size() ||
      std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_notices(std::span<const std::string> notices, std::string_view subject) {
  for (const std::string& notice : notices) {
    print_line(fmt::format("lasius: notice: {}{}{}", subject, subject.empty() ? "" : ": ", notice));
  }
}

void print_error(std::string_view message) {
  print_line(fmt::format("lasius: error: {}", message));
}

}  // namespace lasius::cli
