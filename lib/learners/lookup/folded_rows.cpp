#include "learners/lookup/folded_rows.hpp"

#include <algorithm>
#include <iterator>

#include "learners/common/held_out.hpp"
#include "learners/common/monotone.hpp"

namespace lasius::detail {
namespace {

/// The parts that target statistics are computed across. Rows of one group share a part, if there
/// are groups enough.
std::vector<std::uint8_t> statistic_part_of_example(const RowParts& row_parts, std::size_t rows) {
  constexpr std::size_t statistic_parts = 8;
  std::vector<std::uint8_t> parts = row_parts.assign(statistic_parts);
  for (std::size_t i = parts.size(); i < rows; ++i) {
    parts.push_back(static_cast<std::uint8_t>(i % statistic_parts));
  }
  return parts;
}

std::vector<std::size_t> with_validation_rows(const Dataset& data, Rows rows) {
  std::vector<std::size_t> all(rows.begin(), rows.end());
  if (validation_rows_in(data) > 0)
    std::ranges::copy(own_split(data).test, std::back_inserter(all));
  return all;
}

}  // namespace

FoldedRows::FoldedRows(const MiniBatchPlan& plan, const Dataset& data, Rows rows,
                       std::span<const std::size_t> useless_inputs)
    : plan_(plan),
      data_(data),
      cells_(plan.schema.inputs, data),
      learnt_(rows.size()),
      rows_(with_validation_rows(data, rows)),
      training_{
          .cells = cells_,
          .rows = rows_,
          .classes = data.target().labels.size(),
          .directions = directions_of(plan.monotone, plan.schema, plan.criterion.goal.positive)} {
  cells_.hide(useless_inputs);
  const RowWeights row_weights(data);
  double mean_weight = 0;
  for (const std::size_t row : rows) {
    mean_weight += row_weights[row] / static_cast<double>(rows.size());
  }
  const std::vector<double>& targets = data.target().values;
  for (const std::size_t row : rows_) {
    const double target = plan.outputs.encoded(targets[row]);
    training_.targets.push_back(static_cast<float>(target));
    training_.weights.push_back(static_cast<float>(row_weights[row] / mean_weight));
  }

  const RowParts parts(data, rows, plan.run.seed);
  training_.parts = statistic_part_of_example(parts, rows.size());
  part_of_example_ = parts.assign(plan.parts);
  training_.parts_are_periods = has_order(data) && parts.most() > 1;
  if (!part_of_example_.empty()) {
    parts_ = std::min(plan.parts, parts.most());
    folds_ = std::min(plan.folds, has_order(data) ? parts_ - 1 : parts_);
    if (has_order(data)) training_.parts = part_of_example_;
  }
  training_.parts.resize(rows_.size(), validation_part);
  if (learnt_ < rows_.size()) folds_ = plan.folds;
}

std::vector<std::uint32_t> FoldedRows::to_score(const std::vector<std::uint32_t>& examples) const {
  const ScoredSample sample(learnt_, plan_.outputs.count);
  std::vector<std::uint32_t> scored = examples;
  std::erase_if(scored, [&](std::uint32_t example) { return !sample.has(rows_[example]); });
  return scored.empty() ? examples : scored;
}

ExampleSplit FoldedRows::split_of(std::size_t member) const {
  ExampleSplit split;
  if (learnt_ < rows_.size()) {
    for (std::uint32_t i = 0; i < rows_.size(); ++i)
      (i < learnt_ ? split.train : split.held_out).push_back(i);
    return split;
  }
  const bool validates = folds_ > 0;
  const bool is_ordered = hides_latest_rows();
  const std::size_t fold = validates ? member % folds_ : 0;
  const std::size_t held_part = is_ordered ? parts_ - 1 - fold : fold;
  split.train.reserve(rows_.size());
  for (std::uint32_t i = 0; i < training_.rows.size(); ++i) {
    if (is_ordered && part_of_example_[i] > held_part) continue;
    const bool is_held_out = validates && part_of_example_[i] == held_part;
    (is_held_out ? split.held_out : split.train).push_back(i);
  }
  return split;
}

}  // namespace lasius::detail
