#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"
#include "lasius/error.hpp"
#include "lasius/mlp.hpp"
#include "lasius/run.hpp"

// Measuring how well training generalises. Whatever is fitted or chosen sees training rows only.
// The training options' seed also fixes the splits, so methods that share it share them.
namespace lasius {

/// Measures of a model on rows that it has not seen, which count by their weights. Those that do
/// not apply to the task are NaN.
template <class Value>
struct Metrics {
  Value accuracy{};           ///< From 0 to 1, like the next two.
  Value balanced_accuracy{};  ///< The mean recall of the classes that occur.
  Value macro_f1{};           ///< The mean F1 of the classes that occur or are predicted.
  Value log_loss{};
  /// Classification: the paper's E, the mean of (target - output)^2 / 2 over rows and classes.
  /// Regression: the mean squared error.
  Value mse{};
  Value rmse{};
  Value mae{};
  Value r2{};
};

struct Statistic {
  double mean = 0;
  double stddev = 0;  ///< Of the sample; 0 for a single value.
};

/// One model, trained and then tested.
struct Fold : Metrics<double> {
  std::size_t train_rows = 0;
  std::size_t test_rows = 0;
  StopReason reason = StopReason::running;
  std::size_t generations = 0;
  std::size_t evaluations = 0;
  Seconds training_time{};
  Seconds prediction_time{};
};

/// The metrics over all folds.
struct Report : Metrics<Statistic> {
  std::vector<Fold> folds{};
  /// The same for always predicting the training rows' class shares, or their mean.
  Metrics<Statistic> baseline{};
  /// Classification: confusion[actual][predicted] is the weight of those test rows, over all folds.
  std::vector<std::vector<double>> confusion{};
  bool cancelled = false;  ///< If so, folds that had not finished are left out, unless none had.
  Seconds elapsed{};
  std::vector<std::string> notices{};
};

struct CrossValidation {
  std::size_t folds = 10;
  std::size_t repeats = 1;  ///< Each repeat shuffles the rows anew.
};

/// Folds are stratified by class, keep groups whole, and run side by side; they share the time
/// limit. Throws OptionError if there are more folds than rows or groups, and as `train` does.
LASIUS_API Report cross_validate(const Dataset& data, const TrainOptions& training = {},
                                 const CrossValidation& plan = {});

}  // namespace lasius
