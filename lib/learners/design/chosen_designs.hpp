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
};

/// Divides a number of networks by the shares, which descend. Some may get none.
std::vector<std::size_t> apportion(std::span<const double> shares, std::size_t networks);

/// Builds the networks that the picks lack, and joins all in a model. Its votes sum to 1.
Fit join_designs(const DesignTask& task, DesignTrainer& trainer, std::vector<Pick> picks);

}  // namespace lasius::detail
