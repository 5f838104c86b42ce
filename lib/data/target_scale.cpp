#include "data/target_scale.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// 1, as in the usual log(1 + y), unless that would flatten the amounts that are smaller.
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
  std::ranges::stable_sort(values, std::less{}, &WeightedValue::value);
  const double range = quantile_of(values, 1 - decile) - quantile_of(values, decile);
  const double factor = normal_decile_range / range;
  return {quantile_of(values, 0.5), std::isnormal(factor) ? factor : plain.factor};
}

}  // namespace

double TargetScale::encoded(double target) const {
  if (loss == Loss::poisson) return target / std::exp(scale.offset);
  return scale.apply(loss == Loss::log_squared ? std::log(target + shift) : target);
}

double TargetScale::decoded(double output, double votes) const {
  const double divisor = scale.factor * votes;
  const double value = scale.offset + (divisor == 0 ? 0 : output / divisor);
  if (!is_logarithmic()) return value;
  return std::max(std::exp(std::min(value, largest_logarithm)) - shift, 0.0);
}

double TargetScale::error_of(double prediction, double target) const {
  if (loss == Loss::poisson) {
    const double count = encoded(target);
    const double mean = encoded(prediction);
    return 2 * (mean - count + (count > 0 ? count * std::log(count / mean) : 0));
  }
  const double difference = loss == Loss::log_squared
                                ? std::log((prediction + shift) / (target + shift))
                                : prediction - target;
  const double miss = difference * scale.factor;
  return loss == Loss::absolute ? 2 * std::abs(miss) : miss * miss;
}

double TargetScale::stabilised(double value) const {
  if (loss == Loss::log_squared) return std::log(value + shift);
  return loss == Loss::poisson ? std::sqrt(value) : value;
}

double TargetScale::unstabilised(double value) const {
  if (loss == Loss::log_squared) return std::max(std::exp(value) - shift, 0.0);
  return loss == Loss::poisson ? std::pow(std::max(value, 0.0), 2) : value;
}

void check_targets(const std::vector<WeightedValue>& values, Loss loss, const std::string& name) {
  if (!TargetScale{loss}.is_logarithmic()) return;
  const auto [least, most] = std::ranges::minmax(values, {}, &WeightedValue::value);
  if (least.value >= 0 && most.value > 0 && std::log(most.value) < largest_logarithm) return;
  fail(
      "the loss {} needs amounts from 0 to 1e34 that are not all 0, and the target {} goes from "
      "{:g} to {:g}",
      loss == Loss::poisson ? "poisson" : "log-squared", in_quotes(name), least.value, most.value);
}

TargetScale fit_target(std::vector<WeightedValue> values, Loss loss) {
  if (loss == Loss::absolute) return {loss, robust_scale(std::move(values))};
  if (loss == Loss::poisson) {
    const double mean = fit_numeric(std::move(values), Scaling::standard, Clipping::none).mean;
    return {loss, {std::log(mean), 1}};
  }
  if (loss != Loss::log_squared) return {loss, standard_scale(std::move(values))};
  const double shift = shift_for(values);
  for (WeightedValue& entry : values) entry.value = std::log(entry.value + shift);
  return {loss, standard_scale(std::move(values)), shift};
}

}  // namespace lasius::detail
