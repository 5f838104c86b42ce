#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "continuous/search/ants.hpp"

namespace lasius::detail {

/// Each member sends one ant, which moves toward a guide, adds the difference of two other
/// solutions, and may replace that member alone. Step sizes adapt to recent successes and the
/// archive shrinks, as in Tanabe and Fukunaga's L-SHADE.
class DifferentialAnts {
 public:
  /// A mutation needs a member, its guide and two more for the difference.
  static constexpr std::size_t least_members = 4;

  /// The archive's size is always a multiple of `unit`.
  explicit DifferentialAnts(std::size_t unit) : unit_(unit) {}

  /// Empties the archive; the next generation fills it at random.
  void begin(SearchState<double>& state, std::size_t members);
  [[nodiscard]] std::size_t count(const SearchState<double>& state) const;
  void build(const SearchState<double>& state, Batch<double> ants);
  /// `progress` runs from 0 to 1 over the run. Returns whether the run is worth continuing.
  bool learn(SearchState<double>& state, Batch<double> ants, double progress);
  void adopt(SearchState<double>& state, Solution<double>* result) const;
  void transfer(Record& record, const SearchState<double>& state);

 private:
  /// The control parameters. The history starts in the middle of their range.
  struct Controls {
    double scale_factor = 0.5;    ///< F: the factor on differences.
    double crossover_rate = 0.5;  ///< CR: the chance that a dimension changes.
  };

  /// H. A longer history adapts more steadily and more slowly.
  static constexpr std::size_t history_size = 6;

  [[nodiscard]] Controls draw_controls(Random& random) const;
  void build_ant(const SearchState<double>& state, std::size_t rank, double* point);
  void fill_archive(SearchState<double>& state, Batch<double> ants);
  void select(SearchState<double>& state, Batch<double> ants);
  void keep_replaced(const Solution<double>& member, const SearchState<double>& state,
                     Random& random);
  [[nodiscard]] Ranking relaxed_ranking(const SearchState<double>& state) const {
    return state.ranking().with_epsilon(epsilon_);
  }

  std::size_t unit_;
  std::size_t first_members_ = least_members;
  std::array<Controls, history_size> history_{};  ///< The means of recent generations' successes.
  std::size_t oldest_slot_ = 0;
  std::vector<std::vector<double>> replaced_;  ///< L-SHADE's external archive, of former members.
  double first_epsilon_ = 0;
  double epsilon_ = 0;           ///< A violation up to this counts as none.
  std::vector<Controls> tried_;  ///< The controls of each ant of this generation.
};

}  // namespace lasius::detail
