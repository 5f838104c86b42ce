#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "learners/common/fitted.hpp"
#include "learners/design/design_trainer.hpp"
#include "learners/design/shares.hpp"

// From chosen designs to a model. Call these inside Workers::run.
namespace lasius::detail {

/// A design's place in a model.
struct Pick {
  Candidate* candidate;
  double share;
  std::vector<std::size_t> members{};  ///< The numbers of its networks.
  /// How many of the first ones the model gets, if not all. The others only add to the validation.
  std::optional<std::size_t> kept{};
};

/// The numbers of the networks of the candidate's folds, which must be built. Those whose outputs
/// are nearest to the mean of all come first.
std::vector<std::size_t> most_typical_first(const DesignTask& task, const Candidate& candidate);

/// Divides a number of networks by the shares, which descend. Some may get none.
std::vector<std::size_t> apportion(std::span<const double> shares, std::size_t networks);

/// Builds the networks that the picks lack, and joins all in a model. Its votes sum to 1.
Fit join_designs(const DesignTask& task, DesignTrainer& trainer, std::vector<Pick> picks);

}  // namespace lasius::detail
