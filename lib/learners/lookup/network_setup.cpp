#include "learners/lookup/network_setup.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "learners/common/class_offsets.hpp"
#include "learners/lookup/lookup_scorer.hpp"

namespace lasius::detail {
namespace {

EncodedRows encoded_by(const std::shared_ptr<const Features>& features,
                       const TrainingRows& training) {
  LookupExamples examples(*features, training.cells, training.rows);
  examples.targets = training.targets;
  examples.weights = training.weights;
  return {features, std::move(examples), {}};
}

}  // namespace

NetworkSetup::NetworkSetup(const FoldedRows& folded)
    : folded_(folded),
      encoded_(fit_features(folded.training())),
      network_(encoded_.features, folded.plan().shape_for(*encoded_.features)),
      guides_(network_, encoded_.examples) {
  weigh_classes();
}

NetworkSetup::NetworkSetup(const FoldedRows& folded, const Design& design)
    : folded_(folded),
      encoded_(fit_features(folded.training(), design)),
      network_(encoded_.features, {.hidden = design.hidden,
                                   .activation = design.activation.value_or(Activation::hard_swish),
                                   .outputs = folded.plan().shape.outputs,
                                   .head = folded.plan().shape.head}),
      guides_(network_, encoded_.examples) {
  weigh_classes();
}

NetworkSetup::NetworkSetup(const FoldedRows& folded, const LookupNetwork& network)
    : folded_(folded),
      encoded_(encoded_by(network.features(), folded.training())),
      network_(network),
      guides_(network_, encoded_.examples) {
  weigh_classes();
}

Descent NetworkSetup::train(const ExampleSplit& split, const DescentPlan& plan,
                            const RunOptions& run, const SpareThreads& has_spare_threads,
                            const LookupWeights* start) const {
  const Criterion& criterion = folded_.plan().criterion;
  const std::vector<float>& targets = encoded_.examples.targets;
  const auto differs = [&](std::uint32_t example) {
    return targets[example] != targets[split.held_out.front()];
  };
  DescentExtras extras{.start = start};
  if (criterion.metric == Metric::roc_auc && std::ranges::any_of(split.held_out, differs)) {
    extras.error_of = [&](const LookupWeights& weights) {
      HeldOut scored;
      add_outputs(weights, split.held_out, scored);
      return shortfall_of(folded_.data(), scored, criterion);
    };
  }
  return descend(problem(), split, plan, run, has_spare_threads, extras);
}

void NetworkSetup::catch_up(LookupWeights& weights, std::span<const double> offsets,
                            DescentPlan plan, std::size_t epochs, RunOptions run) const {
  constexpr std::size_t epochs_for_one_more = 3;
  ExampleSplit all{.train = std::vector<std::uint32_t>(encoded_.examples.size()), .held_out = {}};
  std::iota(all.train.begin(), all.train.end(), 0);
  plan.epochs = ceil_div(epochs, epochs_for_one_more);
  plan.rate *= rate_share_when_going_on;
  run.max_generations = plan.epochs;

  std::vector<double> undoing(offsets.begin(), offsets.end());
  for (double& offset : undoing) offset = -offset;
  shift_classes(undoing, weights);
  const auto has_spare_threads = [] { return false; };
  weights = train(all, plan, run, has_spare_threads, &weights).best;
  shift_classes(offsets, weights);
}

LookupProblem NetworkSetup::problem() const {
  LookupProblem own{network_, encoded_.examples, guides_};
  if (!folded_.plan().monotone.empty()) own.directions = folded_.training().directions;
  return own;
}

void NetworkSetup::weigh_classes() {
  LookupExamples& all = encoded_.examples;
  for (std::size_t i = 0; i < all.size(); ++i) {
    all.weights[i] *= static_cast<float>(folded_.plan().criterion.class_weight(all.targets[i]));
  }
}

void NetworkSetup::require_memory_for(std::size_t networks) const {
  // A descent keeps the weights, their gradient, Adam's two means, the average and the best one.
  constexpr std::size_t copies_in_a_descent = 6;
  const std::size_t copies = std::min(networks, worker_count()) * copies_in_a_descent + networks;
  const auto weights = static_cast<double>(network_.weight_count());
  require_memory(weights * static_cast<double>(copies * sizeof(float)), "the network");
}

void NetworkSetup::add_outputs(const LookupWeights& weights,
                               std::span<const std::uint32_t> examples, HeldOut& scored) const {
  std::vector<double> outputs(examples.size() * network_.shape().outputs);
  LookupScorer(network_, encoded_.examples, examples).add_outputs(weights.data(), outputs);
  const Rows rows = folded_.training().rows;
  for (const std::uint32_t example : examples) scored.rows.push_back(rows[example]);
  const Outputs& scale = folded_.plan().outputs;
  for (const double output : outputs) scored.outputs.push_back(scale.decoded(output));
}

double NetworkSetup::mean_loss(const LookupWeights& weights,
                               std::span<const std::uint32_t> examples) const {
  double weight = 0;
  for (const std::uint32_t example : examples) weight += encoded_.examples.weights[example];
  return LookupScorer(network_, encoded_.examples, examples).loss(weights.data()) / weight;
}

void NetworkSetup::shift_classes(std::span<const double> offsets, LookupWeights& weights) const {
  float* biases = &weights[network_.output_biases().offset];
  for (const double offset : offsets) *biases++ += static_cast<float>(offset);
}

}  // namespace lasius::detail
