#pragma once

#include <optional>
#include <string>

#include "lasius/continuous.hpp"
#include "process/children.hpp"
#include "tuning/evaluation_log.hpp"
#include "tuning/program_files.hpp"

// The checkpoint of `minimize`: that of its colony, with one more key for what only the command
// knows.
namespace lasius::cli {

struct TuningNotes {
  CommandLine command{};
  ProgramFiles program_files{};
  std::size_t equalities = 0;
  bool residuals = false;
  EvaluationLog::Share log{};
};

/// Replaces the file in one step. `save_tuning` and `load_notes` throw Error.
void save_tuning(const std::string& path, const Colony& colony, const TuningNotes& notes);

/// Unset if the checkpoint has none. The rows of its journal are among those of the log's share.
std::optional<TuningNotes> load_notes(const std::string& path);

/// Whether `command` would be saved as `saved` was.
bool same_command(const CommandLine& command, const CommandLine& saved);

/// Whether both have one method and one local search, with the same parameters.
bool same_method(const SolverOptions& one, const SolverOptions& other);

}  // namespace lasius::cli
