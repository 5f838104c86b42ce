#pragma once

#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "graph/graph_trails.hpp"

namespace lasius::detail {

/// Forgets runs of steps near one choice, after the string removal of Christiaens and Vanden Berghe
/// (2020). Choices that recur cut a path into sections, such as routes, and each loses at most one
/// run.
class Ruin {
 public:
  /// Sets `kept` to the rest of the guide.
  void apply(const Path& guide, const GraphTrails& trails, Random& random, Path& kept);

 private:
  static constexpr int absent = -1;
  static constexpr int recurring = -2;

  /// Returns false if that section has lost a run already.
  bool forget_around(const Path& guide, int place, Random& random);

  std::vector<int> place_of_choice_;
  std::vector<std::uint8_t> is_forgotten_;
  bool has_sections_ = false;
};

}  // namespace lasius::detail
