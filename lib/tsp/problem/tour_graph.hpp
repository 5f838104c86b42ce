#pragma once

#include <array>
#include <span>
#include <vector>

#include "graph/int_indexed.hpp"
#include "lasius/tsp.hpp"
#include "tsp/problem/cost_scale.hpp"
#include "tsp/problem/distance.hpp"

namespace lasius::detail {

/// The distance oracle of all searches. It reduces every kind of tour problem to a closed tour in a
/// symmetric graph with whole lengths.
/// - The stops are the cities and, for a path, one more that is free to reach and closes it.
/// - With symmetric costs the nodes are the stops. Otherwise stop s has an entrance s and an exit
///   s + stops, joined by a fixed edge (Jonker and Volgenant).
/// - A missing edge is very long and a fixed one very short, so moves need no special cases.
class TourGraph {
 public:
  static constexpr Length barred = Length{1} << 55U;  ///< Two entrances, or two exits.
  static constexpr Length fixed = -barred;
  static constexpr int none = -1;

  /// `problem` must outlive it. Throws OptionError if it is not well formed.
  explicit TourGraph(const Tsp& problem);

  [[nodiscard]] const Tsp& problem() const { return *problem_; }
  [[nodiscard]] const CostScale& scale() const { return scale_; }
  [[nodiscard]] int cities() const { return cities_; }
  [[nodiscard]] int stops() const { return stops_; }
  [[nodiscard]] int nodes() const { return directed_ ? 2 * stops_ : stops_; }
  [[nodiscard]] bool directed() const { return directed_; }
  [[nodiscard]] int exit_of(int stop) const { return directed_ ? stop + stops_ : stop; }
  /// Where the cities lie, for finding near ones. Empty for a matrix of costs.
  [[nodiscard]] const IntIndexed<Coordinates>& coordinates() const { return coordinates_; }
  [[nodiscard]] bool has_fixed_edges() const { return !fixed_neighbours_.empty(); }
  /// The other ends of a node's fixed edges, or `none`.
  [[nodiscard]] std::array<int, 2> fixed_neighbours(int node) const {
    return fixed_neighbours_.empty() ? std::array{none, none} : fixed_neighbours_[node];
  }

  [[nodiscard]] Length length(int a, int b) const {
    if (euclidean_) {
      const double scaled = straight_distance(coordinates_[a], coordinates_[b]) * scale_.factor();
      return static_cast<Length>(scaled + rounding_);
    }
    return table_.empty() ? compute_length(a, b) : table_[std::ptrdiff_t{a} * nodes() + b];
  }

  /// The problem's own cost from one stop to another.
  [[nodiscard]] double cost(int from, int to) const {
    if (euclidean_ && scale_.factor() == 1) return static_cast<double>(length(from, to));
    if (from == cities_ || to == cities_) return 0;  // The extra stop of a path.
    return edge_cost(*problem_, static_cast<std::size_t>(cities_), from, to);
  }

  [[nodiscard]] std::vector<int> every_node() const;

  /// The nodes of a round trip through these stops. For a path, the extra stop may be left out.
  [[nodiscard]] std::vector<int> nodes_of(std::span<const int> stops) const;
  /// The stops, in the direction of travel.
  [[nodiscard]] std::vector<int> stops_of(std::span<const int> nodes) const;
  /// The cities of a round trip through all stops, from where the problem starts.
  [[nodiscard]] std::vector<int> cities_of(std::vector<int> stops) const;
  /// Whether a round trip through all nodes has every fixed edge.
  [[nodiscard]] bool keeps_fixed_edges(std::span<const int> nodes) const;

 private:
  void fix_edges();
  [[nodiscard]] Length compute_length(int a, int b) const;

  const Tsp* problem_;
  int cities_;
  int stops_;
  bool directed_ = false;
  bool euclidean_ = false;  ///< Every length is a straight distance.
  CostScale scale_;
  double rounding_ = 0.5;  ///< Added to a straight distance before it is truncated.
  IntIndexed<Coordinates> coordinates_;
  IntIndexed<std::array<int, 2>> fixed_neighbours_;
  IntIndexed<Length> table_;  ///< All lengths, or empty.
};

}  // namespace lasius::detail
