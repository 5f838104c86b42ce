#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <span>
#include <vector>

#include "continuous/ants/cma_distribution.hpp"
#include "continuous/model/quadratic_model.hpp"
#include "continuous/model/sample.hpp"
#include "continuous/search/ants.hpp"

namespace lasius::detail {

/// CMA-ES with a quadratic surrogate. The members of a population are evaluated in the model's
/// order, a few in each generation of the search, until the model is seen to rank them well.
class ScreenedAnts {
 public:
  /// A generation has a multiple of `unit` ants. The frame must outlive it, and have no labels.
  ScreenedAnts(const UnitFrame& frame, std::size_t unit, bool noisy);

  /// Starts a run around the best sample. `ranked` is best first, and must not be empty.
  void begin(std::span<const Sample> ranked);
  /// Replaces a run that has just begun by one with few ants and short steps around `centre`.
  void polish(const Eigen::VectorXd& centre);

  [[nodiscard]] std::size_t count() const;
  void build(const SearchState<double>& state, Batch<double> ants) const;
  /// The caller keeps ownership of the ants. Returns whether CMA-ES has restarted.
  bool learn(const SearchState<double>& state, Batch<double> ants);
  /// The mean, which averages noise away.
  [[nodiscard]] Eigen::VectorXd centre() const { return frame_->legal(distribution_.mean()); }

  void transfer(Record& record);

 private:
  [[nodiscard]] std::size_t dimensions() const { return static_cast<std::size_t>(frame_->size()); }
  [[nodiscard]] std::size_t first_population_size() const;
  [[nodiscard]] bool screens() const { return !noisy_ && pause_ == 0; }
  [[nodiscard]] std::vector<Eigen::VectorXd> draw(Random random, std::size_t count) const;
  [[nodiscard]] std::vector<Eigen::VectorXd> untried_population(
      const SearchState<double>& state) const;
  void sort_by_model(std::vector<Eigen::VectorXd>& points) const;
  void remember(const Sample& sample);
  bool fit_model();
  [[nodiscard]] bool model_ranks_well() const;
  void follow(const std::vector<Eigen::VectorXd>& ranked);
  void end_population(const SearchState<double>& state, bool by_model);
  [[nodiscard]] bool has_run_out(const SearchState<double>& state);
  void resist_noise();
  void restart(const SearchState<double>& state);

  const UnitFrame* frame_;
  std::size_t unit_;
  bool noisy_;
  CmaDistribution distribution_;
  QuadraticModel model_;
  std::size_t population_size_;  ///< lambda
  std::size_t populations_ = 0;  ///< Populations finished, over all runs.
  std::vector<Sample> tried_;    ///< The evaluated members of this population.
  std::vector<Sample> recent_;   ///< The latest samples of this run, oldest first.
  std::vector<double> optimum_;  ///< The model's optimum, which joins this population; or empty.
  std::size_t pause_ = 0;        ///< Populations until the model is tried again.
  std::size_t misses_ = 0;       ///< Populations in a row that the model could not rank.
  Score run_best_;
  std::size_t stalled_ = 0;      ///< Populations since `run_best_` improved.
  std::vector<double> medians_;  ///< With noise: each population's median since the last growth.
};

}  // namespace lasius::detail
