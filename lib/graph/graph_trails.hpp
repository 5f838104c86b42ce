#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/json.hpp"
#include "graph/sparse_trails.hpp"

namespace lasius::detail {

/// A user's graph, with its trails.
class GraphTrails {
 public:
  /// Both arguments must outlive the trails. Throws OptionError for a bad graph.
  GraphTrails(const Graph& given, const GraphMethod& rule);

  /// The tables that get deposits.
  std::vector<TrailTable*> tables();

  /// Adds tau^alpha eta^beta of each allowed choice to its weight, which must be 0, as a sum over
  /// the states. The ant's own `heuristic` may be empty.
  void weigh(std::span<const int> states, std::span<const int> allowed,
             std::span<const double> heuristic, std::span<float> weights) const;
  /// The same for one step, without any candidate list.
  [[nodiscard]] float weight_of(Step step) const;

  /// The choices that look best from this one as a state, the best first. Empty unless choices are
  /// states, and the heuristic has a row for each.
  [[nodiscard]] std::span<const int> related_to(int choice) const;

  [[nodiscard]] bool contains(Step step) const {
    const bool has_state =
        step.state == Step::no_state || static_cast<std::size_t>(step.state) < graph.states;
    return has_state && static_cast<std::size_t>(step.choice) < graph.choices;
  }

  [[nodiscard]] Json saved() const;
  /// Throws Error if they do not fit the graph.
  void load(const Json& json);

  const Graph& graph;
  const GraphMethod& method;

 private:
  [[nodiscard]] int row(int state) const { return one_row_ ? 0 : state; }
  [[nodiscard]] std::span<const double> heuristic_row(int state) const;
  [[nodiscard]] float connection_weight(Step step) const;
  void keep_candidates(int state, std::span<const int> allowed, std::span<float> weights) const;

  bool one_row_;  ///< Neither trails nor heuristic depend on the state.
  /// It holds the heuristic, even if only components get pheromone. A large graph has the next
  /// instead.
  std::optional<Pheromone> connections_;
  std::optional<SparseTrails> sparse_;
  std::optional<Pheromone> components_;
  std::vector<double> largest_heuristics_;  ///< In each row of the heuristic, like the next.
  std::vector<int> last_candidates_;
  mutable std::once_flag relating_;
  mutable std::vector<std::vector<int>> related_;
};

}  // namespace lasius::detail
