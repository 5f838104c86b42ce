#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/graph.hpp"

namespace lasius::detail {

/// Takes an ant's choices from a given path. A path from `Ant::replace` describes a solution, and
/// need not list its steps in an order that the walk allows. Whether a walk calls `replace` is
/// known only at its end, so steps out of order are allowed at first, and judged then.
class PathFollower {
 public:
  /// `path` must outlive it.
  explicit PathFollower(const Path& path) : path_(&path), used_(path.size()) {}

  /// The choice of the unused step that suits these states best, or nothing if none is allowed.
  std::optional<int> follow(std::span<const int> states, std::span<const int> allowed);

  /// Throws OptionError unless the path could be followed as it is listed.
  void require_followed_in_order() const;
  /// Throws OptionError if steps are left over, other than the one that closes a round trip.
  void require_used_up() const;
  /// Throws OptionError if the walk has taken a step that the path lacks, and `outcome` has one
  /// too.
  void require_restored(const Path& outcome) const;

 private:
  [[nodiscard]] std::optional<std::size_t> find_step(std::span<const int> states,
                                                     std::span<const int> allowed) const;
  [[nodiscard]] std::optional<int> implied_start(std::span<const int> allowed) const;
  void note_departure(std::span<const int> allowed);

  const Path* path_;
  std::vector<bool> used_;
  std::size_t next_ = 0;    ///< The first unused step.
  std::string departure_;   ///< The first step out of order, as a message; or empty.
  bool left_path_ = false;  ///< The walk has taken a step that the path lacks.
};

}  // namespace lasius::detail
