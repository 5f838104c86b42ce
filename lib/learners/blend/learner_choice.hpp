#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "learners/common/learner.hpp"

namespace lasius::detail {

/// One learner's part in a training.
struct ChosenLearner {
  const Learner* learner;
  TrainOptions options;
  double share = 1;
};

/// An option that means something to dense networks alone; empty if there is none.
std::string_view dense_option(const TrainOptions& options, Task task);
/// An option that means something to look-up networks alone; empty if there is none.
std::string_view lookup_option(const TrainOptions& options);

/// An option that describes networks; empty if there is none.
std::string_view network_option(const TrainOptions& options, Task task);

bool lists_only_trees(const TrainOptions& options);

/// Whether the model may have this kind. Throws OptionError if the options contradict each other.
bool may_have(LearnerKind kind, const TrainOptions& options, Task task);

/// Follows the options where they describe one kind of network, and else the table's size. Dense
/// networks come first. Throws OptionError if the options describe both kinds.
std::vector<ChosenLearner> choose_learners(const Dataset& data, std::size_t rows,
                                           const TrainOptions& options);

bool has_dense_networks(const std::vector<ChosenLearner>& chosen);

}  // namespace lasius::detail
