#pragma once

#include <cstdint>
#include <memory>

#include "graph/pheromone_update.hpp"

namespace lasius::detail {

/// One walk's solution, with all that is needed to repeat it.
struct Walked : AntSolution {
  Path decisions{};  ///< A step for each call that made a choice.
  Path inherited{};
  std::uint64_t random_key = 0;  ///< Of `Ant::random`.
  bool used_random = false;
  bool replaced = false;
  double dead_end_penalty = 0;
  std::shared_ptr<void> kept{};

  /// What later ants follow. A local search's result is worth more than the way there.
  [[nodiscard]] const Path& as_guide() const { return replaced ? path : decisions; }
};

/// What a Path remembers.
struct Origin {
  Walked walked;

  static Path path_of(const Walked& walked) {
    Path path = walked.path;
    path.origin_ = std::make_shared<const Origin>(Origin{walked});
    return path;
  }

  /// Null if no search gave the path, or its steps have changed since.
  static const Walked* of(const Path& path) {
    return path.origin_ && path.origin_->walked.path == path ? &path.origin_->walked : nullptr;
  }
};

}  // namespace lasius::detail
