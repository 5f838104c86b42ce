#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "learners/common/search_group.hpp"
#include "learners/dense/network.hpp"

// Choosing among candidates by validation. Call these inside Workers::run.
namespace lasius::detail {

/// Any way to fit a network: a weight decay, a shape, a method. It is given a fold's number, its
/// limits, and that fold's network from the candidate before it, which is empty at first.
using DecayCandidate = std::function<TrainedNetwork(std::size_t fold, const RunOptions& run,
                                                    const TrainedNetwork& previous)>;

/// The error of a network for each fold, on the rows that each has not seen.
using HeldOutError = std::function<double(std::span<const TrainedNetwork> members)>;

/// Runs a candidate on each fold, side by side and within one time limit.
std::vector<TrainedNetwork> fit_folds(const DecayCandidate& candidate,
                                      std::span<const TrainedNetwork> previous, SearchGroup& group,
                                      std::optional<Seconds> time_limit);

struct Selection {
  std::size_t candidate = 0;
  std::vector<TrainedNetwork> members{};  ///< That candidate's, one for each fold.
  bool out_of_time = false;
  std::vector<double> errors{};  ///< Of each candidate that was tried.
};

/// Tries the candidates in order, within this share of the group's time, until the error clearly
/// rises. So neighbours in the list should be alike.
Selection select_candidate(std::span<const DecayCandidate> candidates, std::size_t folds,
                           const HeldOutError& error_of, SearchGroup& group, double time_share);

}  // namespace lasius::detail
