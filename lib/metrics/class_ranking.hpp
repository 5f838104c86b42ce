#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "lasius/metrics.hpp"

namespace lasius::detail {

/// A row, as one class sees it.
struct RankedRow {
  double probability;
  double weight;
  bool is_positive;
};

/// How probabilities order the rows of one class among the others. Only the class's own rows are
/// sorted, so that many classes cost no more than their outputs do.
class ClassRanking {
 public:
  explicit ClassRanking(std::span<const RankedRow> rows);

  /// Counts one more row of another class.
  void add_negative(double probability, double weight);

  /// The chance that a positive row outranks a negative one, where a tie counts half. NaN unless
  /// there are rows of both kinds.
  [[nodiscard]] double roc_auc() const;
  /// The mean over the positive rows of the precision at their probability. NaN if there are none.
  [[nodiscard]] double average_precision() const;
  /// The curves' corners, without those that lie too close together to be seen.
  [[nodiscard]] std::vector<Cut> cuts() const;

 private:
  /// A probability that positive rows have, and the weights of rows at it and just above it.
  struct Step {
    double probability;
    double positives = 0;
    double tied_negatives = 0;
    double higher_negatives = 0;  ///< The weight of negative rows between this step and the last.
    double least_higher = 1;      ///< The least probability among those.
  };

  std::vector<Step> steps_;            ///< By falling probability.
  std::vector<double> probabilities_;  ///< Those of the steps, packed for a search.
  double positives_ = 0;
  double negatives_ = 0;
};

/// The means over the classes that have rows of both kinds; NaN if there are none.
class RankingMean {
 public:
  void add(const ClassRanking& ranking);

  [[nodiscard]] double roc_auc() const;
  [[nodiscard]] double average_precision() const;

 private:
  double classes_ = 0;
  double auc_sum_ = 0;
  double precision_sum_ = 0;
};

/// 1 - ROC AUC. Rows of one class, which cannot be ranked, give that of chance.
inline double auc_shortfall(double roc_auc) { return std::isnan(roc_auc) ? 0.5 : 1 - roc_auc; }

/// How often rows of each probability are positive.
class Calibration {
 public:
  void add(const RankedRow& row);

  /// They each expect about the same weight of the rarer kind of row, so that a rare class shows.
  [[nodiscard]] std::vector<CalibrationBin> bins() const;

 private:
  static constexpr std::size_t slices = 1'000;

  struct Sums {
    double weight = 0;
    double expected = 0;
    double observed = 0;

    void operator+=(const Sums& more) {
      weight += more.weight;
      expected += more.expected;
      observed += more.observed;
    }
  };

  std::vector<Sums> by_slice_ = std::vector<Sums>(slices + 1);
  std::size_t rows_ = 0;
};

}  // namespace lasius::detail
