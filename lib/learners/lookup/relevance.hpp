#pragma once

#include <span>
#include <vector>

#include "learners/lookup/lookup_network.hpp"
#include "learners/lookup/row_guides.hpp"

namespace lasius::detail {

/// Adam moves every weight at one speed, so a useless column would gather noise as fast as a useful
/// one gathers signal. This lets each feature, and each increment of a curve, learn at a rate that
/// grows with its size so far. As in a tree, the few that matter then get most of the steps.
class Relevance {
 public:
  /// The arguments must outlive it.
  Relevance(const LookupNetwork& network, const RowGuides& guides);

  /// Measures the weights, and sets `row_rates` and the rates of the features' blocks. It allocates
  /// nothing.
  void update(const LookupWeights& weights, std::span<WeightBlock> blocks);

  [[nodiscard]] const std::vector<float>& row_rates() const { return row_rates_; }

 private:
  double variance_of(std::size_t feature, const LookupWeights& weights);
  void update_increments(const WeightBlock& curve, const LookupWeights& weights);

  const LookupNetwork* network_;
  const RowGuides* guides_;
  std::vector<float> row_rates_;
  std::vector<double> variances_;  ///< One for each feature.
  std::vector<float> means_;       ///< One for each unit.
  std::vector<float> squares_;
};

}  // namespace lasius::detail
