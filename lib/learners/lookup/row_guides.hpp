#pragma once

#include <vector>

#include "learners/lookup/lookup_examples.hpp"
#include "learners/lookup/lookup_network.hpp"

namespace lasius::detail {

/// What the training examples say of each row of a network's table, as in TableGuide.
struct RowGuides {
  RowGuides(const LookupNetwork& network, const LookupExamples& examples);

  std::vector<float> shares;  ///< The share of the examples that use each row.
  std::vector<float> rates;
  std::vector<float> lines;
  std::vector<float> upper_shares;
  /// The deviation of a row's first weights. For a knot, that of the slope of its curve.
  std::vector<float> first_sizes;
};

}  // namespace lasius::detail
