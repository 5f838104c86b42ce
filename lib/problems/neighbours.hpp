#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "problems/road_map.hpp"

namespace lasius::detail {

struct Neighbour {
  Length length;
  int node;

  auto operator<=>(const Neighbour&) const = default;
};

/// Candidate lists, each sorted by length. They leave out fixed and barred edges. Call the
/// constructor inside Workers::run.
class Neighbours {
 public:
  /// For each of `nodes`, which ascend, `count` of the others. With `spread`, up to half are the
  /// nearest in each direction, which keeps clusters connected.
  Neighbours(const RoadMap& map, std::span<const int> nodes, std::size_t count, bool spread);
  /// For all nodes.
  Neighbours(const RoadMap& map, std::size_t count, bool spread);

  /// By the place in `nodes`.
  [[nodiscard]] std::span<const Neighbour> operator[](int index) const {
    return {lists_.data() + static_cast<std::size_t>(index) * width_, sizes_[index]};
  }
  [[nodiscard]] std::size_t width() const { return width_; }

 private:
  std::size_t width_;
  std::vector<Neighbour> lists_;
  ByCity<std::size_t> sizes_;
};

}  // namespace lasius::detail
