#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "continuous/model/acquisition.hpp"
#include "continuous/model/sample.hpp"
#include "continuous/search/ants.hpp"

namespace lasius::detail {

/// Bayesian optimisation, for the first evaluations. Hundreds of ants are built and ranked by an
/// acquisition function, and only the best is evaluated. Trust-region steps on a quadratic are the
/// local search.
class KrigingAnts {
 public:
  /// A generation has a multiple of `unit` ants. The frame must outlive this object.
  KrigingAnts(const UnitFrame& frame, std::size_t unit, bool noisy);

  [[nodiscard]] std::size_t count(const SearchState<double>& state) const;
  void build(const SearchState<double>& state, Batch<double> ants) const;
  /// The caller keeps ownership of the ants.
  void learn(const SearchState<double>& state, Batch<double> ants);
  /// Adds a result that came from elsewhere, such as a local search.
  void add(const Solution<double>& result);

  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }
  /// The samples near the best one, best first by the model. There must be a sample.
  [[nodiscard]] std::vector<Sample> ranked() const;

  void transfer(Record& record);

 private:
  [[nodiscard]] std::size_t design_size() const;
  [[nodiscard]] std::vector<Sample> nearest(const Eigen::VectorXd& centre, std::size_t count) const;
  [[nodiscard]] std::vector<Sample> modelled() const;
  [[nodiscard]] Eigen::VectorXd stretches() const;
  [[nodiscard]] std::optional<Eigen::VectorXd> trust_region_step() const;
  void judge_step(const Sample& stepped, const Sample& best);
  void build_design(const SearchState<double>& state, Batch<double> ants) const;

  const UnitFrame* frame_;
  std::size_t unit_;
  bool noisy_;
  std::vector<Sample> samples_;
  KernelSettings settings_;
  std::size_t best_ = 0;          ///< The index of the best sample, by the model if there is noise.
  double radius_ = 0.3;           ///< Of the trust region.
  std::size_t failed_steps_ = 0;  ///< Trust-region steps in a row that gained nothing.
  std::size_t pause_ = 0;         ///< Generations until the next trust-region step.
};

}  // namespace lasius::detail
