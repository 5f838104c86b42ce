#include "metrics/class_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "metrics/confusion.hpp"
#include "metrics/each_metric.hpp"

namespace lasius::detail {
namespace {

/// Keeps one confident mistake from making the log loss infinite.
constexpr double least_probability = 1e-15;

double total_of(std::span<const double> scores) {
  return std::accumulate(scores.begin(), scores.end(), 0.0);
}

/// A network that has diverged gives no class any probability.
double probability_of(double score, double total) {
  const double probability = score / total;
  return std::isnan(probability) ? 0 : probability;
}

double ratio_or_gap(double part, double whole) { return whole > 0 ? part / whole : gap; }

/// The first pass.
struct ClassTotals {
  void add(const ScoredRow& row, const Goal& goal) {
    const auto& [actual, weight, scores] = row;
    for (std::size_t c = 0; c < classes; ++c) {
      const double error = scores[c] - (c == actual ? 1 : 0);
      squares += weight * error * error;
    }
    surprise += weight * surprise_at(scores, actual);
    total += weight;
    cells[actual * classes + goal.class_for(scores)] += weight;
    positives[actual].push_back({probability_of(scores[actual], total_of(scores)), weight, true});
  }

  std::size_t classes;
  std::vector<double> cells = std::vector<double>(classes * classes);
  std::vector<std::vector<RankedRow>> positives = std::vector<std::vector<RankedRow>>(classes);
  double squares = 0;
  double surprise = 0;
  double total = 0;
};

/// The second pass: these classes, each against the rest.
struct ClassViews {
  void add(const ScoredRow& row) {
    const double total = total_of(row.scores);
    for (const std::size_t c : viewed) {
      const double probability = probability_of(row.scores[c], total);
      if (c != row.actual) rankings[c].add_negative(probability, row.weight);
      if (!calibrations.empty()) calibrations[c].add({probability, row.weight, c == row.actual});
    }
  }

  std::vector<std::size_t> viewed;
  std::vector<ClassRanking> rankings;
  std::vector<Calibration> calibrations;  ///< Empty if they are not wanted.
};

ClassScore class_score_of(std::size_t own, const Confusion& confusion, const ClassViews& views) {
  ClassScore score;
  double predicted = 0;
  for (std::size_t other = 0; other < confusion.classes; ++other) {
    score.weight += confusion.at(own, other);
    predicted += confusion.at(other, own);
  }
  const double hits = confusion.at(own, own);
  score.precision = ratio_or_gap(hits, predicted);
  score.recall = ratio_or_gap(hits, score.weight);
  score.f1 = ratio_or_gap(2 * hits, predicted + score.weight);
  score.roc_auc = views.rankings[own].roc_auc();
  score.average_precision = views.rankings[own].average_precision();
  score.cuts = views.rankings[own].cuts();
  score.calibration = views.calibrations[own].bins();
  return score;
}

}  // namespace

Measurement::Measurement() {
  for_each_metric([](double& metric) { metric = gap; }, metrics);
}

double surprise_at(std::span<const double> scores, std::size_t actual) {
  return -std::log(std::max(scores[actual] / total_of(scores), least_probability));
}

ScoredRows scored_rows(const Dataset& data, Rows rows, std::span<const double> outputs) {
  return [&data, rows, outputs](ScoredRowVisit visit) {
    const RowWeights weights(data);
    const Column& target = data.target();
    const std::size_t classes = target.labels.size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      visit({label_index(target.values[rows[i]]), weights[rows[i]],
             outputs.subspan(i * classes, classes)});
    }
  };
}

Measurement measure_classes(const ScoredRows& rows, std::size_t classes, const Goal& goal,
                            ClassDetail detail) {
  ClassTotals totals{classes};
  rows([&](const ScoredRow& row) { totals.add(row, goal); });

  const bool has_detail = detail == ClassDetail::each_class;
  ClassViews views{.viewed = goal.ranked_classes(classes),
                   .rankings = std::vector(classes, ClassRanking({})),
                   .calibrations = std::vector<Calibration>(has_detail ? classes : 0)};
  if (has_detail) {
    views.viewed.resize(classes);
    std::iota(views.viewed.begin(), views.viewed.end(), 0);
  }
  for (const std::size_t c : views.viewed) views.rankings[c] = ClassRanking(totals.positives[c]);
  rows([&](const ScoredRow& row) { views.add(row); });

  RankingMean ranking;
  for (const std::size_t c : goal.ranked_classes(classes)) ranking.add(views.rankings[c]);
  const Confusion confusion{totals.cells, classes};
  Measurement result;
  result.metrics.accuracy = confusion.accuracy();
  result.metrics.balanced_accuracy = confusion.balanced_accuracy();
  result.metrics.macro_f1 = confusion.macro_f1();
  if (!goal.costs.empty()) result.metrics.cost = confusion.mean_cost(goal.costs);
  result.metrics.roc_auc = ranking.roc_auc();
  result.metrics.average_precision = ranking.average_precision();
  result.metrics.log_loss = totals.surprise / totals.total;
  result.metrics.mse = totals.squares / (2 * totals.total * static_cast<double>(classes));
  for (std::size_t c = 0; c < classes; ++c) {
    const auto row = confusion.cells.subspan(c * classes, classes);
    result.confusion.emplace_back(row.begin(), row.end());
    if (has_detail) result.class_scores.push_back(class_score_of(c, confusion, views));
  }
  return result;
}

std::vector<ClassScore> class_scores(const Dataset& data, Rows rows,
                                     std::span<const double> outputs, const Goal& goal) {
  const std::size_t classes = data.target().labels.size();
  if (classes == 0) return {};
  return measure_classes(scored_rows(data, rows, outputs), classes, goal, ClassDetail::each_class)
      .class_scores;
}

}  // namespace lasius::detail
