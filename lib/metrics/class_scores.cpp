#include "metrics/class_scores.hpp"

#include <cmath>
#include <numeric>

namespace lasius::detail {
namespace {

/// Gives the rows as each class in turn sees them.
class OneAgainstRest {
 public:
  OneAgainstRest(const Dataset& data, Rows rows, std::span<const double> outputs)
      : outputs_(outputs), classes_(data.target().labels.size()) {
    const RowWeights weights(data);
    const std::vector<double>& targets = data.target().values;
    totals_.reserve(rows.size());
    actual_.reserve(rows.size());
    rows_.reserve(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto scores = outputs.subspan(i * classes_, classes_);
      totals_.push_back(std::accumulate(scores.begin(), scores.end(), 0.0));
      actual_.push_back(label_index(targets[rows[i]]));
      rows_.push_back({.probability = 0, .weight = weights[rows[i]], .is_positive = false});
    }
  }

  /// Valid until the next call. A network that has diverged gives no class any probability.
  std::span<const RankedRow> rows_for(std::size_t positive) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const double probability = outputs_[i * classes_ + positive] / totals_[i];
      rows_[i].probability = std::isnan(probability) ? 0 : probability;
      rows_[i].is_positive = actual_[i] == positive;
    }
    return rows_;
  }

 private:
  std::span<const double> outputs_;
  std::size_t classes_;
  std::vector<double> totals_;
  std::vector<std::size_t> actual_;
  std::vector<RankedRow> rows_;
};

double ratio_or_gap(double part, double whole) { return whole > 0 ? part / whole : gap; }

}  // namespace

RankingMean ranking_metrics(const Dataset& data, Rows rows, std::span<const double> outputs,
                            const Goal& goal) {
  OneAgainstRest views(data, rows, outputs);
  RankingMean mean;
  for (const std::size_t c : goal.ranked_classes(data.target().labels.size())) {
    mean.add(ClassRanking(views.rows_for(c)));
  }
  return mean;
}

std::vector<ClassScore> class_scores(const Dataset& data, Rows rows,
                                     std::span<const double> outputs, const Goal& goal) {
  const Column& target = data.target();
  const std::size_t classes = target.labels.size();
  if (classes == 0) return {};
  std::vector<ClassScore> scores(classes);
  std::vector<double> hits(classes);
  std::vector<double> predicted(classes);
  const RowWeights weights(data);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t actual = label_index(target.values[rows[i]]);
    const std::size_t answer = goal.class_for(outputs.subspan(i * classes, classes));
    scores[actual].weight += weights[rows[i]];
    predicted[answer] += weights[rows[i]];
    if (answer == actual) hits[actual] += weights[rows[i]];
  }

  OneAgainstRest views(data, rows, outputs);
  for (std::size_t c = 0; c < classes; ++c) {
    const std::span<const RankedRow> view = views.rows_for(c);
    const ClassRanking ranking(view);
    ClassScore& score = scores[c];
    score.precision = ratio_or_gap(hits[c], predicted[c]);
    score.recall = ratio_or_gap(hits[c], score.weight);
    score.f1 = ratio_or_gap(2 * hits[c], predicted[c] + score.weight);
    score.roc_auc = ranking.roc_auc();
    score.average_precision = ranking.average_precision();
    score.cuts = ranking.cuts();
    score.calibration = calibration_of(view);
  }
  return scores;
}

}  // namespace lasius::detail
