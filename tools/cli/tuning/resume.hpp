#pragma once

#include <string>

#include "output/console.hpp"
#include "tuning/search_flags.hpp"
#include "tuning/tuner.hpp"

// Going on from a checkpoint. A flag that shapes the search stays as the checkpoint has it: another
// value throws OptionError, and leaving the flag out gets a notice.
namespace lasius::cli {

Colony resume_colony(const std::string& path, const SearchFlags& flags, Console& console);

/// Restores to `job` what the colony does not know, and returns the search's share of the log.
/// Throws OptionError if the program has changed, unless the flags trust its old values.
EvaluationLog::Share resume_job(const std::string& path, const SearchFlags& flags, Tuner::Job& job,
                                Console& console);

}  // namespace lasius::cli
