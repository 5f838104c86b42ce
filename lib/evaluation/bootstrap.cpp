// The bootstrap: Efron's .632 estimate (1983), and the error's bias and variance, for classes as
// Domingos (2000) defines them.
#include "evaluation/bootstrap.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "core/random.hpp"
#include "data/timeline.hpp"
#include "evaluation/summary.hpp"
#include "evaluation/trials.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {
namespace {

/// 1 - 1/e: the share of the rows that a sample holds, and the weight of the unseen rows' score.
constexpr double sampled_share = 0.632;
constexpr double unsampled_share = 0.368;
constexpr std::uint64_t sample_stream = 632;

BiasVariance of_number(const std::vector<double>& predictions, double actual) {
  const auto count = static_cast<double>(predictions.size());
  const double mean = std::accumulate(predictions.begin(), predictions.end(), 0.0) / count;
  BiasVariance row{.bias = (mean - actual) * (mean - actual)};
  for (const double prediction : predictions) {
    row.error += (prediction - actual) * (prediction - actual) / count;
    row.variance += (prediction - mean) * (prediction - mean) / count;
  }
  return row;
}

BiasVariance of_class(const std::vector<double>& predictions, double actual, std::size_t classes) {
  std::vector<double> shares(classes);
  for (const double label : predictions) {
    shares[label_index(label)] += 1 / static_cast<double>(predictions.size());
  }
  const std::size_t main = highest(shares);
  return {.error = 1 - shares[label_index(actual)],
          .bias = main == label_index(actual) ? 0.0 : 1.0,
          .variance = 1 - shares[main]};
}

}  // namespace

BiasVariance decompose(const Dataset& data, std::span<const Fold> folds) {
  std::vector<std::vector<double>> predictions(data.rows());
  for (const Fold& fold : folds) {
    for (std::size_t i = 0; i < fold.test_indices.size(); ++i) {
      predictions[fold.test_indices[i]].push_back(fold.predictions[i]);
    }
  }
  const Column& target = data.target();
  const RowWeights weights(data);
  BiasVariance sum;
  double total = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    if (predictions[row].empty()) continue;
    const BiasVariance own =
        target.holds_numbers()
            ? of_number(predictions[row], target.values[row])
            : of_class(predictions[row], target.values[row], target.labels.size());
    sum.error += weights[row] * own.error;
    sum.bias += weights[row] * own.bias;
    sum.variance += weights[row] * own.variance;
    total += weights[row];
  }
  return {sum.error / total, sum.bias / total, sum.variance / total};
}

BootstrapReport bootstrap(const Dataset& data, const Procedure& procedure, const Bootstrap& plan) {
  require_repeats("samples", plan.samples);
  if (has_order(data)) {
    fail<OptionError>("the bootstrap cannot keep an order, since it draws rows from all times");
  }
  const RowGroups groups = shuffled_groups(data, procedure.run.seed, 0);
  const auto draw = [&](std::size_t trial) {
    if (trial == plan.samples) return Split{all_rows(data), all_rows(data)};
    return groups.resample(stream_key(procedure.run.seed, trial, sample_stream));
  };
  Metrics<double> apparent;
  BootstrapReport report{
      run_trials(data, procedure, {plan.samples + 1, draw, &apparent, /*are_shuffled=*/true}),
      apparent};
  for_each_metric(
      [](double& estimate, const Statistic& unseen) {
        estimate = sampled_share * unseen.mean + unsampled_share * estimate;
      },
      report.estimate_632, report);
  report.decomposition = decompose(data, report.folds);

  return report;
}

}  // namespace lasius::detail
