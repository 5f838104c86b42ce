#include "learners/adjustment/calibration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/norm.hpp"
#include "learners/lookup/fit_features.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {
namespace {

/// The outputs that suit the loss best if the inputs say nothing.
std::vector<double> uninformed_outputs(const Dataset& data, Rows rows, const Criterion& criterion,
                                       const Outputs& scale) {
  if (data.task() == Task::regression) return {scale.decoded(0)};
  std::vector<double> shares = constant_outputs(data, rows);
  for (std::size_t c = 0; c < shares.size(); ++c) shares[c] *= criterion.class_weights[c];
  return probabilities_of(shares, shares.size());
}

HeldOut mixed_with(HeldOut held, double factor, std::span<const double> baseline) {
  for (auto output = held.outputs.begin(); output != held.outputs.end();) {
    for (const double constant : baseline) {
      *output = (1 - factor) * constant + factor * *output;
      ++output;
    }
  }
  return held;
}

/// Moves the answers so that their mean is that of their rows' targets.
HeldOut levelled(HeldOut held, const Dataset& data, const Outputs& scale) {
  const RowWeights weights(data);
  double sum = 0;
  for (std::size_t i = 0; i < held.rows.size(); ++i) sum += weights[held.rows[i]] * held.outputs[i];
  const double own = sum / total_weight(weights, held.rows);
  const double wanted = constant_outputs(data, held.rows).front();
  for (double& output : held.outputs)
    output = scale.is_logarithmic() && own > 0 ? output * wanted / own : output + wanted - own;
  return held;
}

/// Whether the latest rows lie so far from the others that they could not tell a good epoch from a
/// bad one. They then say nothing of the members, which have learnt from them since.
bool has_drifted(const Dataset& data, Rows rows, const Fit& fitted) {
  constexpr double most_variances = 4;
  const double variance = measure_baseline(data, rows, rows, {}).mse;
  return measure_baseline(data, rows, fitted.scored.rows, {}).mse > most_variances * variance;
}

bool has_label_statistics(const ModelParts& parts) {
  const auto interpolates = [](const Placed<LabelPositions>& labels) {
    return labels.feature.interpolates;
  };
  return std::ranges::any_of(parts.lowered().operations, [&](const Operation& operation) {
    if (const auto* forest = std::get_if<Forest>(&operation)) {
      return std::ranges::any_of(forest->features.curves, [](const Curve& curve) {
        return curve.by_label.size() > most_plain_labels;
      });
    }
    const auto* look_up = std::get_if<LookUp>(&operation);
    return look_up != nullptr && std::ranges::any_of(look_up->labels, interpolates);
  });
}

/// The mean of each output, once it is multiplied by its ratio.
std::vector<double> scaled_means(const Dataset& data, Rows rows, std::span<const double> outputs,
                                 const std::vector<double>& ratios) {
  const RowWeights weights(data);
  const double total = total_weight(weights, rows);
  const std::size_t width = ratios.size();
  std::vector<double> means(width);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::span<const double> own = outputs.subspan(i * width, width);
    const double sum =
        width == 1 ? 1 : std::inner_product(own.begin(), own.end(), ratios.begin(), 0.0);
    for (std::size_t k = 0; k < width; ++k)
      means[k] += weights[rows[i]] / total * own[k] * ratios[k] / sum;
  }
  return means;
}

/// Whether the total of some output misses by more than this many standard errors.
bool misses_totals(const Dataset& data, Rows rows, std::span<const double> outputs,
                   double tolerance) {
  const RowWeights weights(data);
  const double total = total_weight(weights, rows);
  const std::vector<double>& targets = data.target().values;
  const std::size_t width = outputs.size() / rows.size();
  for (std::size_t k = 0; k < width; ++k) {
    double mean_miss = 0;
    Norm standard_error;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double target = targets[rows[i]];
      const double actual = width == 1 ? target : static_cast<double>(label_index(target) == k);
      const double miss = weights[rows[i]] / total * (actual - outputs[i * width + k]);
      mean_miss += miss;
      standard_error.add(miss, 1);
    }
    if (std::isfinite(mean_miss) && std::abs(mean_miss) > tolerance * standard_error.root())
      return true;
  }
  return false;
}

}  // namespace

std::optional<Notice> shrink_to_baseline(const Dataset& data, Rows rows, const Criterion& criterion,
                                         Fit& fitted) {
  // The last factor is above 0, so that the predictions keep their order.
  constexpr std::array factors{1.0, 0.85, 0.7, 0.55, 0.4, 0.3, 0.2, 0.1, 0.05, 0.01};
  if (fitted.scored.rows.empty()) return std::nullopt;
  const Outputs& scale = fitted.parts.outputs;
  const std::vector<double> baseline = uninformed_outputs(data, rows, criterion, scale);
  // An unforeseeable drift in the target's level would hide the model's lead over the baseline.
  const bool may_drift = has_order(data) && data.task() == Task::regression;
  if (may_drift && has_drifted(data, rows, fitted)) return std::nullopt;
  const auto losses_at = [&](double factor) {
    HeldOut mixed = mixed_with(fitted.scored, factor, baseline);
    if (may_drift) mixed = levelled(std::move(mixed), data, scale);
    return mixed.losses(data, criterion, scale);
  };
  const Lead lead(losses_at(1), losses_at(0));
  constexpr double clear_lead = 2;
  const bool leads = lead.exceeds(clear_lead);
  if (leads && !fitted.is_nested) return std::nullopt;
  // The held-out rows have chosen the decay or the epoch, which is worth about a standard error.
  const double factor = std::ranges::min(factors, {}, [&](double tried) {
    const std::vector<double> losses = losses_at(tried);
    return std::accumulate(losses.begin(), losses.end(), leads ? 0 : tried * lead.standard_error);
  });
  if (factor == 1) return std::nullopt;

  Adjustment& adjustment = fitted.parts.adjustment;
  adjustment.factors.assign(baseline.size(), factor);
  adjustment.constants.clear();
  for (const double output : baseline) adjustment.constants.push_back((1 - factor) * output);
  fitted.validate_on(mixed_with(fitted.scored, factor, baseline), data, rows, criterion.goal);
  if (leads) return std::nullopt;
  return Notice{
      .code = "shrunk-model",
      .text = fmt::format("on held-out rows the model had no clear lead over the baseline, so "
                          "it takes {:g}% of its answer from that",
                          100 * (1 - factor))};
}

void match_totals(const Dataset& data, Rows training_rows, const Criterion& criterion,
                  double tolerance, Fit& fitted) {
  ModelParts& parts = fitted.parts;
  const Outputs& scale = parts.outputs;
  const bool weighs_classes =
      std::ranges::any_of(criterion.class_weights, [](double weight) { return weight != 1; });
  if (!scale.predicts_mean() || weighs_classes || criterion.ranks_by_metric()) return;
  // The statistics of labels make a model too sure of its own rows' classes.
  const bool needs_held_out = data.task() == Task::classification && has_label_statistics(parts);
  if (needs_held_out && (fitted.scored.rows.empty() || has_order(data))) return;
  const ScoredSample sample(training_rows.size(), scale.count);
  const std::vector<std::size_t> rows =
      needs_held_out ? fitted.scored.rows : sample.of(training_rows);
  constexpr std::size_t fewest_sampled_a_class = 1'000;  // fewer would only add their noise
  if (!sample.is_whole() && rows.size() < fewest_sampled_a_class * scale.count) return;
  const std::vector<double> outputs =
      needs_held_out ? fitted.scored.outputs : parts.answers(data, rows);
  if (!misses_totals(data, rows, outputs, tolerance)) return;

  Adjustment& adjustment = parts.adjustment;
  const std::vector<double> wanted = constant_outputs(data, rows);
  adjustment.resize(wanted.size());
  if (data.task() == Task::regression && !scale.is_logarithmic()) {
    adjustment.constants.front() += wanted.front() - scaled_means(data, rows, outputs, {1}).front();
    return;
  }
  // Iterative proportional fitting. Its steps shrink where the classes are far apart, and a
  // class's total then has little to do with its factor.
  constexpr int rounds = 4;
  std::vector<double> ratios(wanted.size(), 1);
  for (int round = 0; round < rounds; ++round) {
    const std::vector<double> means = scaled_means(data, rows, outputs, ratios);
    for (std::size_t k = 0; k < ratios.size(); ++k) {
      if (std::isnormal(wanted[k] / means[k])) ratios[k] *= wanted[k] / means[k];
    }
  }
  for (std::size_t k = 0; k < ratios.size(); ++k) {
    adjustment.factors[k] *= ratios[k];
    adjustment.constants[k] *= ratios[k];
  }
}

}  // namespace lasius::detail
