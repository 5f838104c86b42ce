#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/function_ref.hpp"
#include "data/columns.hpp"
#include "metrics/class_ranking.hpp"
#include "metrics/goal.hpp"

// The metrics of classes. They take two passes over the rows, and hold no row's scores.
namespace lasius::detail {

struct ScoredRow {
  std::size_t actual;
  double weight;
  std::span<const double> scores;  ///< One for each class. They need not sum to 1.
};

using ScoredRowVisit = FunctionRef<void(const ScoredRow&)>;
/// Each call visits the same rows.
using ScoredRows = std::function<void(ScoredRowVisit)>;

/// `outputs` has a score for each class, for each of `rows`. The arguments must outlive the result.
ScoredRows scored_rows(const Dataset& data, Rows rows, std::span<const double> outputs);

struct Measurement {
  /// With NaN for each metric.
  Measurement();

  Metrics<double> metrics;
  std::vector<std::vector<double>> confusion;
  std::vector<ClassScore> class_scores;
};

enum class ClassDetail { none, each_class };

Measurement measure_classes(const ScoredRows& rows, std::size_t classes, const Goal& goal,
                            ClassDetail detail = ClassDetail::none);

/// Of each class against the rest. Empty for a regression.
std::vector<ClassScore> class_scores(const Dataset& data, Rows rows,
                                     std::span<const double> outputs, const Goal& goal);

/// The log loss of one row, with a score for each class.
double surprise_at(std::span<const double> scores, std::size_t actual);

}  // namespace lasius::detail
