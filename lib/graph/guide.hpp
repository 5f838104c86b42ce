#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/function_ref.hpp"
#include "core/json.hpp"
#include "graph/ant_state.hpp"

namespace lasius::detail {

/// What a guide's ants do in one generation.
struct Outing {
  std::size_t ants = 0;
  std::uint64_t key = 0;
  double progress = 0;        ///< The share of the budget that is spent.
  double expected_walks = 1;  ///< Of this guide, in the whole budget.
  double greed = 0;           ///< Of ants that have no solution to follow.

  // Its outcome.
  std::size_t walks = 0;
  std::size_t failures = 0;
};

/// A solution that ants follow one after another. An ant that does as well takes its place, and a
/// worse one does with the chance exp(-loss / temperature), as in annealing. The temperature is
/// steered so that a falling share of the worse ants are taken, whatever the scale of the costs.
struct alignas(cache_line) Guide {
  /// `may_walk` is asked before each ant.
  void lead(const Walk& walk, AntState& ant, Outing& outing, FunctionRef<bool()> may_walk);

  /// Takes another's solution, and keeps what it has learnt.
  void adopt(const Walked& walked);

  [[nodiscard]] Json saved() const;
  /// Throws Error if it does not fit the graph.
  static Guide loaded(const Json& json, const GraphTrails& trails);

  Walked current;
  Walked best;
  /// The share of a walk's alternatives that the heuristic leaves worth trying.
  double breadth = 1;
  double temperature = 0;  ///< 0 until an ant has done worse.
  std::size_t losses = 0;  ///< The ants that have.
  /// For each move, sums that fade: of its ants, and of the changes of cost that they have brought.
  std::array<double, move_count> tries{};
  std::array<double, move_count> rewards{};
  std::array<std::uint64_t, move_count> turns{};  ///< The number of each move's next one.

 private:
  [[nodiscard]] std::array<double, move_count> move_odds() const;
  bool accepts(double loss, double wanted_share, double quench, Random& random);
};

}  // namespace lasius::detail
