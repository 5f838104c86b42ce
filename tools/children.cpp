#include "children.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <list>

#include "descriptor.hpp"

namespace lasius::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// A pipe from a child, and the end of what came through it.
struct Stream {
  Stream() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_to("make a pipe");
    source = Descriptor(ends[0]);
    sink = Descriptor(ends[1]);
  }

  /// Takes what is there, without waiting.
  void drain() {
    constexpr std::size_t kept = 1U << 20U;
    std::array<char, 65'536> buffer{};
    pollfd ready{source.number(), POLLIN, 0};
    for (int round = 0; round < 16 && source.is_open() && ::poll(&ready, 1, 0) > 0; ++round) {
      const ssize_t count = ::read(source.number(), buffer.data(), buffer.size());
      if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
      if (count == 0) source = Descriptor();
    }
    if (text.size() > 2 * kept) text.erase(0, text.size() - kept);
  }

  [[nodiscard]] std::string last_line() const {
    const std::string filled = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    return filled.substr(filled.find_last_of("\r\n") + 1);
  }

  Descriptor source;
  Descriptor sink;
  std::string text;
};

/// A program in a process group of its own, which is killed as a whole.
class Child {
 public:
  Child(CommandLine command, std::size_t index) : index_(index) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    Stream trouble;
    id_ = ::fork();
    if (id_ < 0) fail_to("start a process");
    if (id_ == 0) become(arguments.data(), trouble.sink.number());
    for (Stream* stream : {&out_, &err_, &trouble}) stream->sink = Descriptor();
    int code = 0;
    if (::read(trouble.source.number(), &code, sizeof code) > 0) {
      reap();
      fail_to("run " + command.front(), code);
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ > 0) reap();
  }

  [[nodiscard]] std::size_t index() const { return index_; }

  /// Adds its pipes, and returns whether one is still open.
  bool watch(std::vector<pollfd>& pipes) const {
    for (const Stream* stream : {&out_, &err_})
      pipes.push_back({stream->source.number(), POLLIN, 0});
    return out_.source.is_open() || err_.source.is_open();
  }

  std::optional<Ended> check(std::optional<Seconds> timeout) {
    siginfo_t info{};
    ::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT);
    out_.drain();
    err_.drain();
    const Seconds time = Clock::now() - start_;
    if (info.si_pid == 0 && !(timeout && time > *timeout)) return std::nullopt;
    const int status = reap();
    std::string failure;
    if (info.si_pid == 0) {
      failure = "timeout";
    } else if (status != 0) {
      failure = WIFEXITED(status) ? fmt::format("exit {}", WEXITSTATUS(status))
                                  : fmt::format("signal {}", WTERMSIG(status));
    }
    return Ended{failure, out_.last_line(), err_.last_line(), time};
  }

 private:
  [[noreturn]] void become(char** arguments, int trouble) const {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(::signal(signal, SIG_DFL));
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    ::dup2(out_.sink.number(), STDOUT_FILENO);
    ::dup2(err_.sink.number(), STDERR_FILENO);
    ::execvp(arguments[0], arguments);
    const int code = errno;
    ::_exit(::write(trouble, &code, sizeof code) > 0 ? 127 : 126);
  }

  int reap() {
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);
    int status = 0;
    ::waitpid(std::exchange(id_, 0), &status, 0);
    return status;
  }

  std::size_t index_;
  Stream out_;
  Stream err_;
  Clock::time_point start_ = Clock::now();
  pid_t id_ = 0;
};

/// Adopts the processes that leave their group and lose their parent, and kills them at the end.
struct Orphanage {
  Orphanage() { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }
  Orphanage(const Orphanage&) = delete;
  Orphanage& operator=(const Orphanage&) = delete;

  ~Orphanage() {
    for (pid_t ended = 0; (ended = ::waitpid(-1, nullptr, WNOHANG)) >= 0;) {
      if (ended == 0 && (!kill_children() || ::waitpid(-1, nullptr, 0) < 0)) return;
    }
  }

  static bool kill_children() {
    bool killed = false;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", unreadable)) {
      std::string line;
      std::getline(std::ifstream(entry.path() / "stat"), line);
      const std::size_t parent = line.rfind(") ") + 4;  // ID (NAME) STATE PARENT
      if (parent > 4 && parent < line.size() &&
          std::strtol(&line[parent], nullptr, 10) == ::getpid()) {
        killed = ::kill(static_cast<pid_t>(std::strtol(line.c_str(), nullptr, 10)), SIGKILL) == 0 ||
                 killed;
      }
    }
    return killed;
  }
};

}  // namespace

void run_commands(std::span<const CommandLine> commands, const Supervision& supervision,
                  const std::function<void(std::size_t, const Ended&)>& report) {
  const Orphanage orphanage;
  std::list<Child> running;
  std::size_t started = 0;
  while ((started < commands.size() || !running.empty()) && !supervision.give_up()) {
    for (; started < commands.size() && running.size() < supervision.at_a_time; ++started) {
      running.emplace_back(commands[started], started);
    }
    std::vector<pollfd> pipes;
    bool all_open = true;
    for (const Child& child : running) all_open = child.watch(pipes) && all_open;
    // A program that has closed its pipes is about to exit.
    const timespec patience{0, all_open ? 20'000'000 : 100'000};
    ::ppoll(pipes.data(), pipes.size(), &patience, nullptr);
    running.remove_if([&](Child& child) {
      const std::optional<Ended> ended = child.check(supervision.timeout);
      if (ended) report(child.index(), *ended);
      return ended.has_value();
    });
  }
}

}  // namespace lasius::cli
