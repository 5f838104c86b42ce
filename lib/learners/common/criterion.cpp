#include "learners/common/criterion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "metrics/deviance.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {
namespace {

void refuse_class_options(const TrainOptions& options, const Column& target) {
  const bool weighs_classes = options.balance_classes || !options.class_weights.empty();
  if (options.metric == Metric::loss && options.costs.empty() && !weighs_classes) return;
  fail<OptionError>("a metric, costs and class weights need classes, and the target {} is a number",
                    in_quotes(target.name));
}

/// A class counts by its share to the power of minus this. F1 lies between accuracy, for which all
/// rows count the same, and balanced accuracy, for which all classes do.
double balancing_power(const TrainOptions& options) {
  if (options.balance_classes || options.metric == Metric::balanced_accuracy) return 1;
  return options.metric == Metric::f1 ? 0.5 : 0;
}

/// What all the mistakes on a class cost, beyond the right answer.
double regret_of(const Costs& costs, std::size_t actual) {
  constexpr double least_regret = 1e-9;  // a weight of 0 could not be divided out again
  double regret = 0;
  for (const double cost : costs[actual]) regret += std::max(cost - costs[actual][actual], 0.0);
  return std::max(regret, least_regret);
}

/// The loss stands in for a metric best when it weighs the classes as the metric does.
std::vector<double> class_weights_of(const TrainOptions& options, const Dataset& data, Rows rows) {
  const std::vector<std::string>& labels = data.target().labels;
  const std::vector<double> shares = constant_outputs(data, rows);
  std::vector<double> weights(shares.size(), 1);
  for (std::size_t c = 0; c < shares.size(); ++c) {
    if (shares[c] > 0) weights[c] = std::pow(shares[c], -balancing_power(options));
    if (!options.costs.empty()) weights[c] *= regret_of(options.costs, c);
  }
  for (const auto& [label, weight] : options.class_weights) {
    const auto found = std::ranges::find(labels, label);
    if (found == labels.end())
      fail<OptionError>("class_weights has {}, which is no class of the target", in_quotes(label));
    require_positive("the weight of class " + in_quotes(label), weight);
    weights[static_cast<std::size_t>(found - labels.begin())] *= weight;
  }
  if (std::ranges::all_of(weights, [](double weight) { return weight == 1; })) return weights;
  const double mean = std::inner_product(weights.begin(), weights.end(), shares.begin(), 0.0);
  for (double& weight : weights) weight /= mean;
  return weights;
}

}  // namespace

std::optional<double> variance_power_of(const TrainOptions& options) {
  const Loss usual = options.exposure.empty() ? Loss::squared : Loss::poisson;
  return variance_power_of(options.loss.value_or(usual), options.tweedie_power);
}

Goal goal_of_training(const Column& target, const TrainOptions& options) {
  Goal goal = goal_for(target, options.costs, options.positive);
  goal.variance_power = variance_power_of(options);
  goal.exposure = options.exposure;
  return goal;
}

Criterion::Criterion(const Dataset& data, Rows rows, const TrainOptions& options)
    : metric(options.metric), has_ants(detail::has_ants(options.solver)) {
  if (data.task() == Task::regression) refuse_class_options(options, data.target());
  if (!options.costs.empty() && metric != Metric::loss) {
    fail<OptionError>("give a metric or costs, not both");
  }
  goal = goal_of_training(data.target(), options);
  if (data.task() == Task::regression) return;
  class_weights = class_weights_of(options, data, rows);
}

}  // namespace lasius::detail
