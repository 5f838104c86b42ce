#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"
#include "lasius/error.hpp"
#include "lasius/metrics.hpp"
#include "lasius/mlp.hpp"
#include "lasius/run.hpp"

// Measuring how well training generalises. Whatever is fitted or chosen sees training rows only.
// The training options' seed also fixes the splits, so methods that share it share them.
namespace lasius {

struct Statistic {
  double mean = 0;
  double stddev = 0;  ///< The sample standard deviation; 0 for a single value.
};

/// One model, trained and then tested.
struct Fold : Metrics<double> {
  std::size_t train_rows = 0;
  std::vector<std::size_t> test_indices{};  ///< The rows that it was tested on.
  std::vector<double> predictions{};        ///< For each tested row: a number, or a class's index.
  StopReason reason = StopReason::running;
  std::size_t generations = 0;
  std::size_t evaluations = 0;
  Seconds training_time{};
  Seconds prediction_time{};
  std::vector<double> probabilities{};  ///< Classification: tested rows x classes, row after row.
};

/// The metrics over all folds. Balanced accuracy, macro F1, ROC AUC, average precision, R^2, RMSE
/// and a regression's MSE are pooled: their `mean` is the score of all folds' predictions together.
struct Report : Metrics<Statistic> {
  std::vector<Fold> folds{};
  /// The metrics of always predicting the training rows' class shares, or their mean.
  Metrics<Statistic> baseline{};
  std::vector<std::string> classes{};  ///< Empty for a regression.
  /// Classification: confusion[actual][predicted] is the weight of those test rows, over all folds.
  std::vector<std::vector<double>> confusion{};
  /// Whether `cancel` or the callback ended the run. Unfinished folds are dropped, unless all are.
  bool interrupted = false;
  Seconds elapsed{};
  std::vector<Notice> notices{};
  std::vector<ClassScore> class_scores{};  ///< For each of `classes`, over all folds.
  /// The index of the class that ROC AUC and average precision are of; unset if they are means.
  std::optional<std::size_t> positive{};
  /// Where shuffled rows have ids that repeat: the score on ids that were not trained on.
  std::optional<StricterScore> unseen_groups{};
  /// Where shuffled rows have dates: the score on the latest fifth, after training on the rest.
  std::optional<StricterScore> latest_rows{};
};

/// The answer for each of a table's `rows`, from the folds that tested it: their mean if there are
/// several, and NaN with an empty label if there are none.
LASIUS_API Predictions held_out_predictions(const Report& report, std::size_t rows);

struct ScoreOptions {
  std::size_t threads = 0;            ///< At most this many; 0 for all cores.
  std::optional<double> threshold{};  ///< The least probability that predicts `positive`.
  std::string positive{};             ///< Empty: the model's positive class, or the last of two.
  /// For the model's classes, and then those that it does not know. Empty: those of its training.
  Costs costs{};
  /// With more rows x classes, the fold keeps no probabilities, and each row is predicted twice.
  std::size_t most_probabilities = std::numeric_limits<std::size_t>::max();
};

/// Measures a model on rows with a target, as one fold. The baseline predicts those rows' own class
/// shares or mean. Throws as `Model::predict` does, and Error if the target is of another type.
LASIUS_API Report score(const Model& model, const Dataset& data, const ScoreOptions& options = {});

struct CrossValidation {
  std::size_t folds = 10;
  std::size_t repeats = 1;  ///< Each repeat shuffles the rows anew.
};

/// Folds are stratified by class or by fifths of a numeric target, keep groups whole, and run side
/// by side; they share the time limit. A table with an order is cut into one period more than there
/// are folds, and each fold trains on the periods before its own. Throws OptionError if there are
/// more folds than rows or groups, and as `train` does.
LASIUS_API Report cross_validate(const Dataset& data, const TrainOptions& training = {},
                                 const CrossValidation& plan = {});

struct Holdout {
  double share = 0.2;  ///< The share of the rows to test on.
  std::size_t repeats = 1;
};

/// Splits and throws as `cross_validate` does. A table with an order is tested on its latest rows.
LASIUS_API Report holdout(const Dataset& data, const TrainOptions& training = {},
                          const Holdout& plan = {});

/// Trains on `data` and tests on `test`, whose columns and labels are matched by name. Throws Error
/// if one is absent or of another type, if `data` has an order and `test` has an earlier row, and
/// as `train` does. Its one training is not dispatched.
LASIUS_API Report train_and_test(const Dataset& data, const Dataset& test,
                                 const TrainOptions& training = {});

struct Bootstrap {
  std::size_t samples = 50;
};

/// Means over the rows, each scored by the models that did not see it.
struct BiasVariance {
  double error = 0;  ///< The squared error, or the share of wrong classes.
  /// The squared error of the mean prediction, noise included; or how often the commonest
  /// prediction is wrong (Domingos).
  double bias = 0;
  /// The variance of the predictions; or how often one differs from the commonest. For numbers
  /// only, the error is the sum of bias and variance.
  double variance = 0;
};

/// The inherited Report scores the out-of-bag rows: those that each sample left out.
struct BootstrapReport : Report {
  /// Efron's estimate: 0.632 times the out-of-bag score, plus 0.368 times the training score.
  Metrics<double> estimate_632{};
  BiasVariance decomposition{};
};

/// Trains on rows, or whole groups, drawn with replacement. Throws as `cross_validate` does.
LASIUS_API BootstrapReport bootstrap(const Dataset& data, const TrainOptions& training = {},
                                     const Bootstrap& plan = {});

/// How one method did over several tables.
struct Standing {
  double wins = 0;       ///< Methods that tie for the least error share the win.
  double mean_rank = 0;  ///< From 1 for the best.
  /// Against each method, by Wilcoxon's two-sided signed-rank test: exact for up to 100 tables.
  std::vector<double> p_values{};
};

/// Takes errors[method][table]; negate a score of which more is better. Throws OptionError unless
/// every method has a finite error for every table.
LASIUS_API std::vector<Standing> compare(const std::vector<std::vector<double>>& errors);

}  // namespace lasius
