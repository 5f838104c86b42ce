// Training a network is a continuous search over its weights, in single precision (Abdelbar and
// Salama). The hybrid's local search restarts from the best network with some units drawn afresh,
// which is an iterated local search.
#include "learners/dense/network_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "continuous/method_list.hpp"
#include "continuous/search/search.hpp"
#include "learners/dense/dense_objective.hpp"
#include "learners/dense/gauss_newton.hpp"
#include "metrics/class_ranking.hpp"
#include "metrics/confusion.hpp"

namespace lasius::detail {
namespace {

/// With larger start weights, the published methods' first steps overshoot.
constexpr double published_start = 0.01;
/// Ants that seek a metric start within this share of each weight.
constexpr double refining_reach = 0.1;
/// The loss's share of a time limit if a metric is refined afterwards. Count limits are halved.
constexpr double time_share_before_refining = 0.7;
constexpr Range unbounded{-HUGE_VAL, HUGE_VAL};

/// The perturbation keeps what most of the best network's units have learnt, and draws the others
/// afresh. Shrinking all weights lifts saturated units back onto their slopes.
void renew_units(const Network& network, const Box<float>& box, Random& random, float* weights) {
  constexpr double strongest_shrinking = 0.1;
  const auto shrink = static_cast<float>(random.uniform(strongest_shrinking, 1));
  for (float& weight : std::span(weights, box.dimensions())) weight *= shrink;

  const auto redraw = [&](std::size_t w) {
    weights[w] = static_cast<float>(random.uniform(box.start(w).lower, box.start(w).upper));
  };
  const double renewed_share = std::pow(random.uniform(), 3);  // mostly small, sometimes all
  for (std::size_t depth = 0; depth < network.hidden_layers().size(); ++depth) {
    const Layer& layer = network.layers()[depth];
    const Layer& above = network.layers()[depth + 1];
    const std::size_t always_renewed = random.below(layer.units);
    for (std::size_t unit = 0; unit < layer.units; ++unit) {
      if (unit != always_renewed && random.uniform() >= renewed_share) continue;
      for (std::size_t input = 0; input < weights_a_unit(layer); ++input) {
        redraw(weight_index(layer, unit, input));
      }
      for (std::size_t reader = 0; reader < above.units; ++reader) {
        const std::size_t input = unit;  // as the layer above sees it
        redraw(weight_index(above, reader, input));
      }
    }
  }
}

/// The strength for each weight, and 0 for each bias.
std::vector<float> penalties_of(const Network& network, double strength) {
  std::vector<float> penalties(network.weight_count(), static_cast<float>(strength));
  for (const Layer& layer : network.layers()) {
    for (std::size_t unit = 0; unit < layer.units; ++unit) {
      penalties[weight_index(layer, unit, layer.inputs)] = 0;
    }
  }
  return penalties;
}

/// 1 - ROC AUC, with the rows of a bin taken as ties.
double auc_shortfall_of_histogram(std::span<const double> histogram, const Goal& goal) {
  const std::size_t classes = histogram.size() / (2 * odds_bins);
  std::vector<RankedRow> bins(2 * odds_bins);
  RankingMean mean;
  for (const std::size_t c : goal.ranked_classes(classes)) {
    for (std::size_t i = 0; i < bins.size(); ++i) {
      const std::size_t bin = i / 2;
      bins[i] = {.probability = static_cast<double>(bin) / odds_bins,
                 .weight = histogram[c * bins.size() + i],
                 .is_positive = i % 2 == 1};
    }
    mean.add(ClassRanking(bins));
  }
  return auc_shortfall(mean.roc_auc());
}

Result<Weights> run_search(const Method& method, Box<float> box, Strategy<float> strategy,
                           const RunOptions& run, FullBatchLoss& loss) {
  const std::size_t size = box.dimensions();
  const auto differentiate = [&](Batch<float> guides) { loss.differentiate(guides); };
  strategy.ants = make_ants(method, TrainingProblem{.box = box, .differentiate = differentiate});
  Search<float> search(std::move(box), std::move(strategy), run);
  search.expect_gradients(true);
  search.run([&](Batch<float> batch, const StopRule& stop) { loss.evaluate(batch, stop); });
  const Solution<float>& best = search.best();
  Result<Weights> result{.best = {best.point.data(), best.point.data() + size},
                         .value = best.score.value};
  search.stop_rule().describe(result);
  return result;
}

RunOptions limits_before_refining(RunOptions run) {
  run.stop_at.reset();
  if (run.time_limit) *run.time_limit *= time_share_before_refining;
  if (run.max_evaluations) run.max_evaluations = std::max<std::size_t>(*run.max_evaluations / 2, 1);
  if (run.max_generations) *run.max_generations /= 2;
  return run;
}

}  // namespace

Examples::Examples(const TrainingPlan& plan, const Dataset& data, Rows rows)
    : blocks(plan.encoding, {plan.schema.inputs, data}, rows) {
  const RowWeights row_weights(data);
  const std::vector<double>& targets = data.target().values;
  const auto weight_of = [&](std::size_t row) {
    return row_weights[row] * plan.criterion.class_weight(targets[row]);
  };
  for (const std::size_t row : rows) divisor += weight_of(row);
  // The paper's error is a mean over the outputs too.
  if (plan.networks.front().head() == Head::logistic_squared) {
    divisor *= static_cast<double>(plan.outputs.count);
  }
  if (divisor == 0) divisor = 1;

  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double target = plan.outputs.encoded(targets[rows[i]]);
    const double share = weight_of(rows[i]) / divisor;
    blocks.set_target(i, static_cast<float>(target), static_cast<float>(share));
  }
}

Box<float> NetworkSearch::weight_box() const {
  Box<float> box(network.weight_count());
  for (const Layer& layer : network.layers()) {
    // Glorot and Bengio (2010), equation 16.
    const double glorot = std::sqrt(6 / static_cast<double>(layer.inputs + layer.units));
    const double reach = plan.has_local_search() ? glorot : published_start;
    for (std::size_t w = 0; w < weights_in(layer); ++w) {
      box.set(layer.offset + w, unbounded, {-reach, reach}, 1);
    }
  }
  return box;
}

FullBatchLoss NetworkSearch::loss(bool by_metric) const {
  FullBatchLoss loss(std::make_unique<DenseObjective>(network, examples.blocks));
  const double strength = decay / examples.divisor;
  loss.penalise(anchor.empty() ? penalties_of(network, strength)
                               : std::vector(anchor.size(), static_cast<float>(strength)),
                anchor);
  if (!by_metric) return loss;
  if (plan.criterion.metric == Metric::roc_auc) {
    loss.score_by(FullBatchLoss::Tally::odds_histogram,
                  [&goal = plan.criterion.goal](std::span<double> histogram) {
                    return auc_shortfall_of_histogram(histogram, goal);
                  });
    return loss;
  }
  loss.score_by(FullBatchLoss::Tally::confusion,
                [&criterion = plan.criterion](std::span<double> cells) {
                  // The shares of the loss include the classes' weights, which a metric does not.
                  const std::size_t classes = criterion.class_weights.size();
                  for (std::size_t i = 0; i < cells.size(); ++i)
                    cells[i] /= criterion.class_weights[i / classes];
                  return Confusion{cells, classes}.shortfall(criterion.metric, criterion.goal);
                });
  return loss;
}

std::unique_ptr<LocalOptimizer<float>> NetworkSearch::local_search(
    const FullBatchLoss& loss) const {
  Curvature curvature;
  if (network.head() == Head::logistic_squared || network.head() == Head::linear_squared) {
    curvature = [&](std::span<const float> point, Eigen::MatrixXd& matrix) {
      gauss_newton(network, examples.blocks, point, matrix);
      std::ranges::transform(matrix.diagonal(), loss.penalties(), matrix.diagonal().begin(),
                             std::plus{});
    };
  }
  const Box<float> box = weight_box();
  return make_local_search(plan.solver, TrainingProblem{.box = box, .curvature = curvature});
}

Result<Weights> NetworkSearch::fit(const RunOptions& run, const Weights& start) const {
  FullBatchLoss objective = loss(plan.criterion.ranks_by_metric() && !plan.has_local_search());
  Strategy<float> strategy{
      .local_search = local_search(objective),
      .schedule = {.usual_ant_share = 0, .ants_only_start = !plan.criterion.has_ants}};
  if (!anchor.empty()) strategy.start = {Weights(anchor.begin(), anchor.end())};
  if (!start.empty()) strategy.start = {start};
  const Box<float> box = weight_box();
  if (plan.criterion.has_ants) {
    strategy.perturb = [&](Random& random, float* weights) {
      renew_units(network, box, random, weights);
    };
  }
  return run_search(plan.solver.method, box, std::move(strategy), run, objective);
}

Result<Weights> NetworkSearch::refine(const RunOptions& run, const Weights& start) const {
  FullBatchLoss objective = loss(true);
  Box<float> box(start.size());
  for (std::size_t w = 0; w < start.size(); ++w) {
    const double reach = refining_reach * std::abs(start[w]);
    box.set(w, unbounded, {start[w] - reach, start[w] + reach}, 1);
  }
  Strategy<float> strategy;
  strategy.start = {start};
  return run_search(plan.solver.method, std::move(box), std::move(strategy), run, objective);
}

Result<Weights> NetworkSearch::fit_and_refine(RunOptions run, const Weights& start) const {
  if (!needs_refining(plan)) return fit(run, start);
  const RunOptions first = limits_before_refining(run);
  Result<Weights> smooth = fit(first, start);
  if (run.max_evaluations == smooth.evaluations) return smooth;

  run.time_limit = time_after(run.time_limit, smooth.elapsed);
  if (run.max_evaluations) *run.max_evaluations -= smooth.evaluations;
  if (run.max_generations) *run.max_generations -= smooth.generations;
  if (run.on_generation) {
    run.on_generation = [&](Progress progress) {
      progress.generation += smooth.generations;
      progress.evaluations += smooth.evaluations;
      return first.on_generation(progress);
    };
  }
  Result<Weights> refined = refine(run, smooth.best);
  refined.generations += smooth.generations;
  refined.evaluations += smooth.evaluations;
  return refined;
}

}  // namespace lasius::detail
