#pragma once

#include <cstddef>

#include "lasius/mlp.hpp"

namespace lasius::detail {

/// A lone validation fold holds out one of this many parts.
inline constexpr std::size_t parts_for_lone_fold = 4;

inline bool has_no_hidden_layer(const TrainOptions& options) {
  return options.hidden == std::vector<std::size_t>{0};
}

/// Throws OptionError for an option that no kind of training can follow.
void check_training_options(const TrainOptions& options, Task task);

}  // namespace lasius::detail
