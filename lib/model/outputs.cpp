#include "model/outputs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "lasius/internal/spellings.hpp"
#include "metrics/deviance.hpp"

namespace lasius::detail {
namespace {

using Targets = std::vector<WeightedValue>;

/// The shift in log(shift + y): 1 as usual, unless that would flatten the smaller amounts.
double shift_for(const std::vector<WeightedValue>& values) {
  double shift = 1;
  for (const WeightedValue& entry : values) {
    if (entry.value > 0) shift = std::min(shift, entry.value);
  }
  return shift;
}

Scale standard_scale(std::vector<WeightedValue> values) {
  return fit_numeric(std::move(values), Scaling::standard, Clipping::none).scale;
}

/// By the median and the range between the outer deciles, which outliers do not stretch.
Scale robust_scale(std::vector<WeightedValue> values) {
  constexpr double decile = 0.1;
  constexpr double normal_decile_range = 2.563;  // in deviations
  const Scale plain = standard_scale(values);
  sort_by_value(values);
  const double range = quantile_of(values, 1 - decile) - quantile_of(values, decile);
  const double factor = normal_decile_range / range;
  return {quantile_of(values, 0.5), std::isnormal(factor) ? factor : plain.factor};
}

/// What a loss does with a numeric target. The base class implements the squared loss.
class NumberLoss {
 public:
  virtual ~NumberLoss() = default;

  [[nodiscard]] virtual Head head(const Outputs& /*outputs*/) const { return Head::linear_squared; }
  [[nodiscard]] virtual bool is_logarithmic() const { return false; }
  [[nodiscard]] virtual bool predicts_mean() const { return true; }
  virtual void fit(Targets targets, Outputs& outputs) const {
    outputs.scale = standard_scale(std::move(targets));
  }
  [[nodiscard]] virtual double encoded(const Outputs& outputs, double target) const {
    return outputs.scale.apply(target);
  }
  [[nodiscard]] virtual double error_of(const Outputs& outputs, double prediction,
                                        double target) const {
    const double miss = (prediction - target) * outputs.scale.factor;
    return miss * miss;
  }
};

class AbsoluteLoss final : public NumberLoss {
  [[nodiscard]] Head head(const Outputs& /*outputs*/) const override {
    return Head::linear_absolute;
  }
  [[nodiscard]] bool predicts_mean() const override { return false; }
  void fit(Targets targets, Outputs& outputs) const override {
    outputs.scale = robust_scale(std::move(targets));
  }
  [[nodiscard]] double error_of(const Outputs& outputs, double prediction,
                                double target) const override {
    return 2 * std::abs((prediction - target) * outputs.scale.factor);
  }
};

class LogSquaredLoss final : public NumberLoss {
  [[nodiscard]] bool is_logarithmic() const override { return true; }
  [[nodiscard]] bool predicts_mean() const override { return false; }
  void fit(Targets targets, Outputs& outputs) const override {
    outputs.shift = shift_for(targets);
    for (WeightedValue& entry : targets) entry.value = outputs.stabilised(entry.value);
    outputs.scale = standard_scale(std::move(targets));
  }
  [[nodiscard]] double encoded(const Outputs& outputs, double target) const override {
    return outputs.scale.apply(outputs.stabilised(target));
  }
  [[nodiscard]] double error_of(const Outputs& outputs, double prediction,
                                double target) const override {
    const double miss =
        std::log((prediction + outputs.shift) / (target + outputs.shift)) * outputs.scale.factor;
    return miss * miss;
  }
};

/// Poisson's, the gamma or Tweedie's. The kernels take an amount as its ratio to the mean.
class DevianceLoss final : public NumberLoss {
  [[nodiscard]] Head head(const Outputs& outputs) const override {
    if (outputs.loss == Loss::poisson) return Head::linear_poisson;
    if (outputs.loss == Loss::gamma) return Head::linear_gamma;
    return {Head::linear_tweedie, static_cast<float>(outputs.variance_power.value_or(0))};
  }
  [[nodiscard]] bool is_logarithmic() const override { return true; }
  void fit(Targets targets, Outputs& outputs) const override {
    const double mean = fit_numeric(std::move(targets), Scaling::standard, Clipping::none).mean;
    outputs.scale = {std::log(mean), 1};
  }
  [[nodiscard]] double encoded(const Outputs& outputs, double target) const override {
    return target / std::exp(outputs.scale.offset);
  }
  [[nodiscard]] double error_of(const Outputs& outputs, double prediction,
                                double target) const override {
    return deviance_of(encoded(outputs, prediction), encoded(outputs, target),
                       outputs.variance_power.value_or(1));
  }
};

/// A loss for classes gets the plain NumberLoss, whose scale leaves class indices as they are.
const NumberLoss& rule_of(Loss loss) {
  static const NumberLoss plain;
  static const AbsoluteLoss absolute;
  static const LogSquaredLoss log_squared;
  static const DevianceLoss deviance;
  switch (loss) {
    case Loss::absolute: return absolute;
    case Loss::log_squared: return log_squared;
    case Loss::poisson:
    case Loss::gamma:
    case Loss::tweedie: return deviance;
    default: return plain;
  }
}

void check_amounts(const Targets& targets, Loss loss, const std::string& name) {
  const auto [least, most] = std::ranges::minmax(targets, {}, &WeightedValue::value);
  if (loss == Loss::gamma && least.value <= 0) {
    fail("the loss gamma needs amounts above 0, and the target {} has {:g}; tweedie takes zeros",
         in_quotes(name), least.value);
  }
  if (least.value >= 0 && most.value > 0 && std::log(most.value) < Exponentiate::largest_logarithm)
    return;
  fail(
      "the loss {} needs amounts from 0 to 1e34 that are not all 0, and the target {} goes from "
      "{:g} to {:g}",
      name_of(loss), in_quotes(name), least.value, most.value);
}

}  // namespace

Head Outputs::head() const {
  if (!are_classes) return rule_of(loss).head(*this);
  return loss == Loss::squared ? Head::logistic_squared : Head::softmax_entropy;
}

bool Outputs::is_logarithmic() const { return rule_of(loss).is_logarithmic(); }
bool Outputs::predicts_mean() const { return rule_of(loss).predicts_mean(); }
double Outputs::encoded(double target) const { return rule_of(loss).encoded(*this, target); }

double Outputs::decoded(double output) const {
  const double value = scale.offset + (scale.factor == 0 ? 0 : output / scale.factor);
  return is_logarithmic() ? Exponentiate{shift}.of(value) : value;
}

double Outputs::error_of(double prediction, double target) const {
  return rule_of(loss).error_of(*this, prediction, target);
}

Stabiliser Outputs::stabiliser() const {
  if (loss == Loss::log_squared || loss == Loss::gamma) return {Stabiliser::Kind::logarithm, shift};
  return {variance_power ? Stabiliser::Kind::root : Stabiliser::Kind::none};
}

void Outputs::lower_head(const UnitShape& shape, Program& program) const {
  if (head() == Head::softmax_entropy) program.operations.emplace_back(Softmax{shape});
  if (head() == Head::logistic_squared)
    program.operations.emplace_back(Activate{shape, RowUnit::logistic});
}

void Outputs::lower_link(Program& program) const {
  if (are_classes) return;
  program.operations.emplace_back(Rescale{{unit()}, {scale.offset}});
  if (is_logarithmic()) program.operations.emplace_back(Exponentiate{shift});
}

bool suits(Loss loss, Task task) {
  return loss == Loss::squared || (loss == Loss::cross_entropy) == (task == Task::classification);
}

Outputs fit_outputs(const Dataset& data, Rows rows, std::optional<Loss> loss,
                    std::optional<double> tweedie_power) {
  const Column& target = data.target();
  if (data.task() == Task::classification)
    return {.loss = loss.value_or(Loss::cross_entropy),
            .are_classes = true,
            .count = target.labels.size()};
  Outputs outputs{.loss = loss.value_or(Loss::squared)};
  outputs.variance_power = variance_power_of(outputs.loss, tweedie_power);
  Targets targets = known_values(target, rows, RowWeights(data));
  if (outputs.is_logarithmic()) check_amounts(targets, outputs.loss, target.name);
  rule_of(outputs.loss).fit(std::move(targets), outputs);
  return outputs;
}

}  // namespace lasius::detail
