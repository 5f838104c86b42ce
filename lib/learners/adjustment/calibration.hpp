#pragma once

#include "learners/common/fitted.hpp"

// Corrections of a trained model's level and strength. Call these inside Workers::run.
namespace lasius::detail {

/// Mixes the model with the baseline unless its held-out rows show it to be better than that, and
/// scores the mixture.
std::optional<Notice> shrink_to_baseline(const Dataset& data, Rows rows, const Criterion& criterion,
                                         Fit& fitted);

/// Under a loss for the mean, makes the predictions for these rows add up to their targets, and the
/// probabilities to the rows of each class. A miss of up to `tolerance` standard errors stays.
void match_totals(const Dataset& data, Rows rows, const Criterion& criterion, double tolerance,
                  Fit& fitted);

}  // namespace lasius::detail
