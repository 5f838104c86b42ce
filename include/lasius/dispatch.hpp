#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "lasius/run.hpp"

// The one way to have work done elsewhere, as by MPI ranks or by a scheduler of your own. Jobs and
// answers are bytes, which only a lasius of the same build can read.
namespace lasius {

/// Gives a job, or none for now.
using NextJob = std::function<std::optional<std::string>()>;

/// Takes the answer to the job with this number, from 0. An empty one stands for a job that was not
/// done. After Next::stop, no more jobs are handed out.
using OnAnswer = std::function<Next(std::size_t job, const std::string& answer)>;

/// Asks for a job whenever a worker is free, and passes on each answer as it comes. It returns once
/// there is no job while none is under way.
using Dispatch = std::function<void(const NextJob& next, const OnAnswer& done)>;

/// Hands out `jobs` in order. The span's strings must outlive the returned function.
inline NextJob in_turn(std::span<const std::string> jobs) {
  return [jobs, given = std::size_t{0}]() mutable {
    return given < jobs.size() ? std::optional(jobs[given++]) : std::nullopt;
  };
}

}  // namespace lasius
