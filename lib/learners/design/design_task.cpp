#include "learners/design/design_task.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "learners/blend/learner_choice.hpp"
#include "learners/common/class_offsets.hpp"
#include "learners/common/search_group.hpp"
#include "learners/design/design_options.hpp"
#include "learners/lookup/half_floats.hpp"

namespace lasius::detail {
namespace {

/// A small table needs all of its rows to tell designs apart, so its folds cover them.
TrainOptions untimed_options(const Dataset& data, Rows rows, TrainOptions options) {
  options.solver.run.time_limit.reset();
  const bool is_small = has_dense_networks(choose_learners(data, rows.size(), options));
  if (is_small && !options.validation_folds) options.validation_folds = usual_members;
  return options;
}

}  // namespace

DesignTask::DesignTask(const Dataset& table, Rows training_rows, const TrainOptions& given)
    : data(table),
      rows(training_rows),
      options(with_decay_moved(given)),
      untimed(untimed_options(data, rows, options)),
      plan(data, rows, untimed),
      folded(plan, data, rows) {}

std::size_t DesignTask::folds() const { return std::min(folded.folds(), usual_members); }

Design DesignTask::usual_design(const NetworkSetup& usual) const {
  const Features& features = *usual.network().features();
  Design design{.columns = features.uses(plan.schema.inputs.size()),
                .knots = usual.knots(),
                .hidden = usual.network().shape().hidden,
                .activation = options.activation,
                .rate = plan.descent.rate,
                .weight_decay = plan.descent.weight_decay,
                .dropout = plan.descent.dropout};
  for (const Cross& cross : features.crosses) design.crosses.push_back({cross.first, cross.second});
  return design;
}

DescentPlan DesignTask::descent_for(const Design& design) const {
  DescentPlan descent = descent_of(untimed, rows.size(), design.effort);
  descent.rate = design.rate;
  descent.weight_decay = design.weight_decay;
  descent.dropout = design.dropout;
  return descent;
}

NetworkRecord DesignTask::train_network(const NetworkSetup& setup, const Design& design,
                                        std::size_t member, RunOptions run,
                                        const SpareThreads& has_spare_threads) const {
  const DescentPlan descent = descent_for(design);
  run.seed = search_seed(options.solver.run.seed, member);
  run.stall = options.solver.run.stall;
  run = with_epoch_limits(std::move(run), descent);

  const ExampleSplit split = folded.split_of(member);
  Descent result = setup.train(split, descent, run, has_spare_threads);
  for (float& weight : result.best) weight = rounded_to_half(weight);
  HeldOut scored;
  setup.add_outputs(result.best, split.held_out.empty() ? split.train : split.held_out, scored);
  const double error = error_of(scored);
  return {.error = error,
          .score = error,
          .epochs = result.generations,
          .reason = result.reason,
          .weights = std::move(result.best)};
}

std::vector<double> DesignTask::row_losses(const HeldOut& scored) const {
  constexpr double probability_floor = 1e-7;
  const RowWeights weights(data);
  const Outputs& scale = plan.outputs;
  const std::size_t classes = data.target().labels.size();
  std::vector<double> losses;
  losses.reserve(scored.rows.size());
  for (std::size_t i = 0; i < scored.rows.size(); ++i) {
    const double actual = data.target().values[scored.rows[i]];
    const double weight = weights[scored.rows[i]] * plan.criterion.class_weight(actual);
    if (classes > 0) {
      const double probability = scored.outputs[i * classes + label_index(actual)];
      losses.push_back(-weight * std::log(std::max(probability, probability_floor)));
    } else {
      losses.push_back(weight * scale.error_of(scored.outputs[i], actual));
    }
  }
  return losses;
}

double DesignTask::error_of(const HeldOut& scored) const {
  double error = 0;
  if (plan.criterion.ranks_by_metric()) {
    error = smooth_shortfall_of(data, scored, plan.criterion);
  } else {
    const std::vector<double> losses = row_losses(scored);
    error = std::accumulate(losses.begin(), losses.end(), 0.0) /
            total_weight(RowWeights(data), scored.rows);
  }
  return std::isfinite(error) ? error : std::numeric_limits<float>::max();
}

}  // namespace lasius::detail
