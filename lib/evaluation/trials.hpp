#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "data/splits.hpp"
#include "evaluation/procedure.hpp"

namespace lasius::detail {

/// What every kind of resampling comes to: models to train and test.
struct Trials {
  std::size_t count = 0;
  std::function<Split(std::size_t trial)> split{};  ///< Called on any thread.

  /// If given, the last trial stays out of the report, and its metrics go here.
  Metrics<double>* apart = nullptr;
  /// Whether the splits are of shuffled rows. Further trials then give the stricter scores.
  bool are_shuffled = false;
};

/// All rows that have a weight, in the order that the seed gives this repeat. Throws Error if they
/// cannot be split.
RowGroups shuffled_groups(const Dataset& data, std::uint64_t seed, std::size_t repeat);

void require_repeats(std::string_view field, std::size_t count);

bool is_trial(const std::string& job);

/// A worker's side of a trial that was dispatched. Call it inside Workers::run.
std::string answer_trial(const Dataset& data, const Procedure& procedure, const std::string& job);

/// Runs the trials as tasks, each with a seed of its own, and sums them up.
Report run_trials(const Dataset& data, const Procedure& procedure, const Trials& trials);

}  // namespace lasius::detail
