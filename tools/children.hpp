#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "lasius/run.hpp"

// Running other programs, without a shell.
namespace lasius::cli {

using CommandLine = std::vector<std::string>;

struct Ended {
  std::string failure;    ///< Empty if it exited with 0; else as in "exit 3". It has no comma.
  std::string last_line;  ///< Of standard output, that is not blank.
  std::string complaint;  ///< Likewise, of standard error.
  Seconds time{};
};

struct Supervision {
  std::size_t at_a_time = 1;
  std::optional<Seconds> timeout{};
  std::function<bool()> give_up{};  ///< Asked often. If so, those that are running go unreported.
};

/// Reports each command as it ends. No process that they started outlives the call. Throws Error if
/// one cannot be started.
void run_commands(std::span<const CommandLine> commands, const Supervision& supervision,
                  const std::function<void(std::size_t index, const Ended&)>& report);

/// The same on other ranks, which each answer with `run_packed`. Those that are running finish.
void deal_commands(const Command::Team& team, std::span<const CommandLine> commands,
                   const Supervision& supervision,
                   const std::function<void(std::size_t index, const Ended&)>& report);
std::string run_packed(const std::string& job, const Supervision& supervision);

}  // namespace lasius::cli
