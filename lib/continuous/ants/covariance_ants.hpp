#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <vector>

#include "continuous/ants/cma_distribution.hpp"
#include "continuous/search/ants.hpp"

namespace lasius::detail {

/// Ants that are drawn from one correlated Gaussian, which follows the better half of the archive:
/// Hansen's CMA-ES.
class CovarianceAnts {
 public:
  /// Whether the box has few enough dimensions for a full matrix, and all of them ordered.
  static bool suit(const Box<double>& box);

  explicit CovarianceAnts(const Box<double>& box);

  void begin(const double* centre, std::size_t count);
  [[nodiscard]] std::size_t count() const { return count_; }
  void build(const SearchState<double>& state, Batch<double> ants) const;
  /// The ants become the archive. Returns whether this run is worth going on with.
  bool learn(SearchState<double>& state, Batch<double> ants);
  void transfer(Record& record);

 private:
  [[nodiscard]] Eigen::VectorXd coordinates_of(const double* point) const;

  std::vector<std::size_t> dimensions_;  ///< The box's dimensions that can vary.
  CmaDistribution distribution_;
  std::size_t count_ = CmaDistribution::least_ants;
  std::size_t stalled_ = 0;  ///< Generations since `run_best_` improved.
  Score run_best_;
};

}  // namespace lasius::detail
