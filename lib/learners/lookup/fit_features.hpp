#pragma once

#include <cstddef>
#include <memory>

#include "learners/lookup/lookup_examples.hpp"
#include "learners/lookup/training_rows.hpp"
#include "program/features.hpp"

namespace lasius::detail {

/// A column with more labels than this also gets their statistics.
inline constexpr std::size_t most_plain_labels = 32;
/// In a column with more labels than that, a label needs this many examples for an embedding.
inline constexpr std::size_t fewest_label_examples = 8;
inline constexpr std::size_t most_label_rows = 20'000;

struct EncodedRows {
  std::shared_ptr<const Features> features;
  LookupExamples examples;  ///< With the rows' targets and weights.
  Knots knots;
};

/// Chooses how each column is looked up, and encodes the rows so that none sees its own target.
/// Call it inside Workers::run.
EncodedRows fit_features(const TrainingRows& training);

/// Encodes the rows with the uses, the crosses and the knots that a design gives.
EncodedRows fit_features(const TrainingRows& training, const Design& design);

/// The knots that `fit_features` chooses for a table with this many numeric columns.
Knots usual_knots(std::size_t numeric_inputs);

}  // namespace lasius::detail
