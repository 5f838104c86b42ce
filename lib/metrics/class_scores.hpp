#pragma once

#include <span>
#include <vector>

#include "data/columns.hpp"
#include "metrics/class_ranking.hpp"
#include "metrics/goal.hpp"

// Scores of each class against the rest. `outputs` has a score for each class, for each of `rows`.
namespace lasius::detail {

/// ROC AUC and average precision, as Metrics defines them.
RankingMean ranking_metrics(const Dataset& data, Rows rows, std::span<const double> outputs,
                            const Goal& goal);

/// Empty for a regression.
std::vector<ClassScore> class_scores(const Dataset& data, Rows rows,
                                     std::span<const double> outputs, const Goal& goal);

}  // namespace lasius::detail
