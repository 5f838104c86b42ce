#include "learners/trees/tree_fit.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "learners/common/class_offsets.hpp"
#include "learners/trees/boosting.hpp"
#include "learners/trees/tree_member.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {
namespace {

/// The forest that the first tree is added to: the old one, or else the best constant.
Forest starting_forest(const FoldedRows& folded, const Prior& prior) {
  if (prior.start != nullptr)
    return static_cast<const TreeMember&>(*prior.start->members.front().member).forest;
  const Outputs& outputs = folded.plan().outputs;
  Forest forest{.biases = std::vector<float>(outputs.count), .width = leaf_width(outputs)};
  if (!outputs.are_classes) return forest;  // the target is centred
  const TrainingRows& training = folded.training();
  std::vector<double> totals(outputs.count, 0.5);  // Krichevsky and Trofimov's prior
  for (std::size_t i = 0; i < training.targets.size(); ++i) {
    if (training.parts[i] == validation_part) continue;
    totals[label_index(training.targets[i])] +=
        training.weights[i] * folded.plan().criterion.class_weight(training.targets[i]);
  }
  for (std::size_t k = 0; k < totals.size(); ++k)
    forest.biases[k] = static_cast<float>(std::log(totals[k] / totals.front()));
  return forest;
}

/// Adds an offset to the log probability of each class, in the forest and in its outputs.
void shift_tree_classes(std::span<const double> offsets, Forest& forest, HeldOut& held) {
  const std::size_t classes = offsets.size();
  for (std::size_t k = 0; k < classes; ++k) forest.biases[k] += static_cast<float>(offsets[k]);
  for (std::size_t i = 0; i < held.outputs.size(); ++i)
    held.outputs[i] *= std::exp(offsets[i % classes]);
  held.outputs = probabilities_of(held.outputs, classes);
}

MiniBatchPlan folds_plan(const Dataset& data, Rows rows, TrainOptions options, const Prior& prior) {
  if (!options.validation_folds && !has_order(data))
    options.validation_folds = tree_parts(rows.size());
  MiniBatchPlan plan(data, rows, options);
  if (prior.start == nullptr) return plan;
  plan.schema = prior.start->schema;
  plan.outputs = prior.start->outputs;
  return plan;
}

}  // namespace

Fit fit_trees(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
              const Prior& prior) {
  const MiniBatchPlan plan = folds_plan(data, rows, options, prior);
  const FoldedRows folded(plan, data, rows, prior.useless_inputs);
  Forest forest = starting_forest(folded, prior);
  Fit fitted{.parts = {plan.schema, plan.outputs}};
  if (folded.folds() == 0) {
    fitted.parts.members = {{std::make_shared<const TreeMember>(std::move(forest))}};
    fitted.search.reason = StopReason::converged;
    return fitted;
  }

  group.set_limits(options.solver.run);
  Boosting boosting(folded, forest, options, group);
  boosting.run(fitted);
  if (const std::size_t useless = fitted.useless_inputs.size();
      useless > 0 && options.effort != Effort::quick) {
    fitted.notices.push_back(
        {.code = "useless-columns",
         .text = fmt::format("left out {} columns that gained no more than noise does", useless),
         .count = useless});
  }
  HeldOut held = boosting.held_out();
  boosting.catch_up(fitted);
  append_trees(boosting.forest(), forest);
  if (plan.criterion.moves_boundaries())
    shift_tree_classes(best_class_offsets(data, held, plan.criterion, plan.run.seed), forest, held);
  fitted.parts.members = {{std::make_shared<const TreeMember>(std::move(forest))}};
  fitted.keeps_scored_members = !has_order(data);
  fitted.validate_on(std::move(held), data, rows, plan.criterion.goal);
  return fitted;
}

}  // namespace lasius::detail
