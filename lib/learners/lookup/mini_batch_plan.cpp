#include "learners/lookup/mini_batch_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "data/timeline.hpp"
#include "learners/common/option_checks.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t usual_depth = 3;
constexpr std::size_t default_width = 32;
constexpr std::size_t usual_parts = 12;
constexpr std::size_t usual_ordered_folds = 3;
constexpr double usual_rate = 0.01;
constexpr double usual_weight_decay = 0.1;

/// A setting that follows a power of the number of rows.
struct PowerOfRows {
  double at_usual_rows;
  double power;
  double least;
  double most;

  [[nodiscard]] std::size_t at(std::size_t rows) const {
    constexpr double usual_rows = 10'000;
    const double factor = std::pow(static_cast<double>(rows) / usual_rows, power);
    return static_cast<std::size_t>(std::clamp(at_usual_rows * factor, least, most));
  }
};

constexpr PowerOfRows usual_epochs{.at_usual_rows = 40, .power = -0.4, .least = 5, .most = 200};
constexpr PowerOfRows usual_batch{.at_usual_rows = 112, .power = 0.45, .least = 1, .most = 512};
constexpr std::size_t batch_unit = 32;

// A descent ends when this share of its epochs have gone by without progress.
constexpr double stall_share = 0.2;
constexpr std::size_t shortest_stall = 4;

LookupShape shape_of(const TrainOptions& options, const Outputs& outputs) {
  // Hard swish dips below 0.
  const Activation usual =
      Monotone::of(options).empty() ? Activation::hard_swish : Activation::tanh;
  LookupShape shape{.hidden = options.hidden,
                    .activation = options.activation.value_or(usual),
                    .outputs = outputs.count,
                    .head = outputs.head()};
  if (shape.hidden.empty()) shape.hidden.assign(usual_depth, default_width);
  return shape;
}

/// The folds of a table with an order share its latest rows, as a lone fold would have them.
std::size_t parts_for(std::size_t folds, bool is_ordered) {
  constexpr std::size_t most_parts = 200;
  return is_ordered || folds == 1 ? std::min(folds * parts_for_lone_fold, most_parts) : folds;
}

/// A limit on the counts shortens the schedule, so that the rate has fallen when it is reached.
std::optional<std::size_t> epochs_of(const Adam& adam, const RunOptions& run, std::size_t usual) {
  const bool is_counted = adam.epochs || run.max_generations || run.max_evaluations;
  const bool fills_time_limit = run.time_limit && run.stall == 0U;
  if (fills_time_limit && !is_counted) return std::nullopt;
  std::size_t epochs = adam.epochs.value_or(usual);
  if (run.max_generations) epochs = std::min(epochs, *run.max_generations);
  if (run.max_evaluations) epochs = std::min(epochs, *run.max_evaluations - 1);
  return epochs;
}

}  // namespace

DescentPlan descent_of(const TrainOptions& options, std::size_t rows, double effort) {
  const Adam adam = mini_batch_options(options.solver).value_or(Adam{});
  const std::size_t batch = adam.batch.value_or(round_up(usual_batch.at(rows), batch_unit));
  const double epochs = std::ceil(effort * static_cast<double>(usual_epochs.at(rows)));
  return {.epochs = epochs_of(adam, options.solver.run, static_cast<std::size_t>(epochs)),
          .batch = std::min(batch, rows),
          .rate = adam.rate.value_or(usual_rate),
          .weight_decay = adam.weight_decay.value_or(usual_weight_decay),
          .dropout = adam.dropout.value_or(0)};
}

RunOptions with_epoch_limits(RunOptions run, const DescentPlan& descent) {
  run.max_generations = descent.epochs;
  if (!run.stall && descent.epochs) {
    const double stall = stall_share * static_cast<double>(*descent.epochs);
    run.stall = std::max(shortest_stall, static_cast<std::size_t>(stall));
  }
  return run;
}

MiniBatchPlan::MiniBatchPlan(const Dataset& data, Rows rows, const TrainOptions& options)
    : schema(schema_of(data, rows)),
      outputs(fit_outputs(data, rows, options.loss, options.tweedie_power)),
      criterion(data, rows, options),
      monotone(Monotone::of(options)),
      shape(shape_of(options, outputs)),
      has_chosen_widths(!options.hidden.empty()),
      descent(descent_of(options, rows.size())),
      run(with_epoch_limits(options.solver.run, descent)),
      folds(options.validation_folds.value_or(has_order(data) ? usual_ordered_folds : usual_parts)),
      parts(parts_for(folds, has_order(data))),
      members(options.networks.value_or(usual_members)) {}

void MiniBatchPlan::go_on_from(const ModelParts& start, const TrainOptions& options) {
  schema = start.schema;
  outputs = start.outputs;
  members = start.members.front().member->facts().networks;
  const bool has_own_rate = mini_batch_options(options.solver).value_or(Adam{}).rate.has_value();
  if (!has_own_rate) descent.rate *= rate_share_when_going_on;
}

ModelParts MiniBatchPlan::parts_of(std::vector<TrainedLookup> networks,
                                   std::vector<Design> designs) const {
  return {schema,
          outputs,
          {{std::make_shared<const LookupMember>(std::move(networks), std::move(designs))}}};
}

LookupShape MiniBatchPlan::shape_for(const Features& features) const {
  LookupShape fitted = shape;
  const std::size_t table_rows = features.first_rows().back() + features.terms.size();
  if (has_chosen_widths) return fitted;
  std::size_t& width = fitted.hidden.front();
  while (width > widest_lanes && width * table_rows > most_table_weights) width /= 2;
  return fitted;
}

}  // namespace lasius::detail
