#include "lasius/internal/arrow_program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/checks.hpp"

namespace lasius {
namespace {

std::string path_of_arrow_program() {
  const std::string name = "lasius-arrow";
  std::error_code absent;
  const std::filesystem::path beside =
      std::filesystem::read_symlink("/proc/self/exe", absent).parent_path() / name;
  return std::filesystem::exists(beside, absent) ? beside.string() : name;
}

/// In a process group of its own, so that Ctrl-C is the caller's to handle. Returns errno, or 0.
int spawn_with_streams(std::vector<std::string> words, const std::array<int, 3>& streams,
                       pid_t& process) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < std::ssize(streams); ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams.at(stream), stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure =
      posix_spawnp(&process, pointers.front(), &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

bool ends_well(pid_t process) {
  int status = 1;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

}  // namespace

ArrowProgram::ArrowProgram(std::vector<std::string> arguments, int input, std::string file)
    : file_(std::move(file)), errors_(memfd_create("errors", MFD_CLOEXEC)) {
  arguments.insert(arguments.begin(), path_of_arrow_program());
  std::array ends{-1, -1};
  const int failure =
      pipe2(ends.data(), O_CLOEXEC) != 0
          ? errno
          : spawn_with_streams(std::move(arguments), {input, ends[1], errors_}, process_);
  output_ = ends[0];
  close(ends[1]);
  if (failure == 0) return;
  close(output_);
  close(errors_);
  detail::fail(
      "{}: Parquet and Arrow files need the program lasius-arrow ({}); install libparquet from "
      "conda-forge, and build lasius with -Darrow_prefix=ITS-FOLDER",
      file_, std::generic_category().message(failure));
}

ArrowProgram::~ArrowProgram() {
  close(output_);
  close(errors_);
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  ends_well(process_);
}

std::size_t ArrowProgram::read(std::span<char> buffer) {
  ssize_t count = 0;
  while ((count = ::read(output_, buffer.data(), buffer.size())) < 0 && errno == EINTR) {
  }
  if (count > 0) return static_cast<std::size_t>(count);
  if (process_ == 0 || ends_well(std::exchange(process_, 0))) return 0;
  constexpr std::size_t longest_message = 300;
  std::string message(longest_message, '\n');
  if (pread(errors_, message.data(), message.size(), 0) <= 0) message = "lasius-arrow has failed";
  detail::fail("{}: {}", file_, message.substr(0, message.find('\n')));
}

}  // namespace lasius
