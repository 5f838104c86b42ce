#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lasius/run.hpp"
#include "process/worker_ranks.hpp"

// Running other programs, without a shell.
namespace lasius::cli {

using CommandLine = std::vector<std::string>;

struct ProcessOutcome {
  std::string failure;    ///< Empty if it exited with 0; else as in "exit 3". It has no comma.
  std::string last_line;  ///< The last non-blank line of standard output.
  std::string last_error_line;  ///< The last non-blank line of standard error.
  Seconds time{};
};

struct RunPolicy {
  std::size_t at_a_time = 1;
  std::optional<Seconds> timeout{};
  std::function<bool()> give_up{};  ///< Polled. Once true, running commands go unreported.
  /// When `give_up` will hold at the latest, for ranks that cannot ask it. Unset: it may never.
  std::function<std::optional<Seconds>()> time_left{};
};

/// Asked whenever there is room for a command. One that has none now may have one after a report.
using NextCommand = std::function<std::optional<CommandLine>()>;
/// Commands are numbered from 0.
using OnOutcome = std::function<void(std::size_t index, const ProcessOutcome&)>;

/// Reports each command as it ends, until none runs and there is no next. No process that they
/// started outlives the call. Throws Error if one cannot be started.
void run_commands(const NextCommand& next, const RunPolicy& policy, const OnOutcome& report);

/// `run_commands` on other ranks, which each answer with a RemoteRunner. A running command goes on
/// until it ends, its rank is interrupted, or no time is left.
void run_commands_remotely(const WorkerRanks& workers, const NextCommand& next,
                           const RunPolicy& policy, const OnOutcome& report);

class RemoteRunner {
 public:
  /// Empty if the command was not run to its end.
  std::string answer(const std::string& job, std::optional<Seconds> timeout);

 private:
  using Moment = std::chrono::time_point<std::chrono::steady_clock, Seconds>;
  Moment deadline_ = Moment::max();
};

}  // namespace lasius::cli
