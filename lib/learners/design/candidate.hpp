#pragma once

#include <cstddef>
#include <map>
#include <memory>

#include "learners/design/design_task.hpp"

namespace lasius::detail {

/// A design, and the networks that have been trained for it.
struct Candidate {
  std::size_t number = 0;  ///< The default's is 0.
  Design design{};
  std::map<std::size_t, NetworkRecord> networks{};  ///< By their numbers, which give their folds.
  /// The folds that the design has been raced on. A checkpoint may supply networks for more.
  std::size_t folds = 0;
  std::size_t weights = 0;  ///< The size of a model with one network of this design.
  Seconds scored_at{};      ///< Since the start of the training.
  /// The encoded rows take much memory, so this is null between uses.
  std::unique_ptr<NetworkSetup> setup{};
};

}  // namespace lasius::detail
