#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lasius {

/// What a training's gradient follows. All but the first two are for a numeric target.
enum class Loss {
  cross_entropy,  ///< With softmax outputs.
  squared,        ///< With a logistic output for each class, or one linear output.
  log_squared,    ///< The squared error of logarithms, for skewed amounts of 0 or more.
  poisson,        ///< The Poisson deviance, for counts. It predicts their mean.
  absolute,       ///< It predicts the median, which outliers do not move.
  gamma,          ///< The gamma deviance, for amounts above 0. It predicts their mean.
  tweedie,        ///< The Tweedie deviance, for amounts that are often 0. It predicts their mean.
};

/// What ranks the ants, as 1 - the metric: `stop_at` and `best_value` are in those terms too. The
/// loss's gradient guides them in any case. `f1` is `Metrics::macro_f1`, or the F1 of the positive
/// class if one is named.
enum class Metric { loss, accuracy, balanced_accuracy, f1, roc_auc };

/// costs[actual][predicted], in the order of the target's labels.
using Costs = std::vector<std::vector<double>>;

/// Measures of a model on some rows, which count by their weights. Those that do not apply are NaN.
template <class Value>
struct Metrics {
  Value accuracy{};           ///< The share of correct predictions, from 0 to 1.
  Value balanced_accuracy{};  ///< The mean recall of the classes that occur.
  Value macro_f1{};           ///< The mean F1 of the classes that occur or are predicted.
  Value log_loss{};
  /// Classification: the paper's E, the mean of (target - output)^2 / 2 over rows and classes.
  /// Regression: the mean squared error.
  Value mse{};
  Value rmse{};
  Value mae{};
  Value r2{};    ///< NaN if the rows' targets are all equal.
  Value cost{};  ///< The mean cost of a prediction, by `TrainOptions::costs`.
  /// ROC AUC and average precision score the positive class against the rest. With none named, they
  /// take the last of two classes, or the mean over those that occur if there are more.
  Value roc_auc{};
  Value average_precision{};
  Value deviance{};  ///< The mean deviance, under the losses poisson, gamma and tweedie.
  Value pinball{};   ///< The pinball loss of the quantiles, as a mean over their levels.
  Value coverage{};  ///< The share of the targets from the lowest quantile to the highest.
};

/// Shuffled rows flatter a model that will meet new ids or later times. This is its score on a
/// split by such a column.
struct StricterScore {
  std::string column{};
  Metrics<double> metrics{};
  Metrics<double> baseline{};
  std::size_t rows = 0;  ///< How many were scored.
};

/// An operating point: the scores if a class is predicted from this probability upward.
struct Cut {
  double threshold = 0;
  double recall = 0;
  double precision = 0;
  double false_positive_rate = 0;
};

/// Rows that give a class about the same probability.
struct CalibrationBin {
  double probability = 0;  ///< The rows' mean predicted probability.
  double frequency = 0;    ///< The share of the rows that are of the class.
};

/// Measures of one class against the rest. Those that the rows leave undefined are NaN.
struct ClassScore {
  double weight = 0;  ///< The total weight of the class's rows.
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  double roc_auc = 0;
  double average_precision = 0;
  /// Points of the ROC and precision-recall curves, by falling threshold.
  std::vector<Cut> cuts{};
  std::vector<CalibrationBin> calibration{};  ///< By rising probability.
};

}  // namespace lasius
