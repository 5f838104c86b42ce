#include "learners/lookup/label_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "learners/lookup/half_floats.hpp"
#include "learners/lookup/training_rows.hpp"

namespace lasius::detail {
namespace {

/// A label's mean is shrunk as if it also had this many examples with the overall mean.
constexpr double prior_examples = 5;

struct TargetSum {
  double examples = 0;
  double weight = 0;
  double sum = 0;

  /// A `sign` of -1 takes the example out again.
  void add(double target, double share, double sign = 1) {
    examples += sign;
    weight += sign * share;
    sum += sign * share * target;
  }

  /// Exactly 0 without examples, since what rounding leaves of them would betray their targets.
  [[nodiscard]] float shrunk_mean() const {
    return examples == 0 ? 0 : static_cast<float>(sum / (weight + prior_examples));
  }
};

LabelStatistic with_unlearnt(const LabelledExamples& examples, LabelStatistic statistic) {
  for (const std::uint32_t i : examples.parts.unlearnt)
    statistic.by_example[i] = statistic.by_label[examples.labels[i]];
  return statistic;
}

/// Each period's examples get the means of the periods before it.
LabelStatistic past_target_means(const LabelledExamples& examples, std::span<const float> targets) {
  TargetSum past;
  std::vector<TargetSum> sums(examples.label_count);
  const auto centred_mean = [&](TargetSum label) {
    if (past.weight > 0) label.sum -= label.weight * past.sum / past.weight;
    return label.shrunk_mean();
  };
  LabelStatistic statistic{.by_label = {}, .by_example = std::vector<float>(targets.size())};
  for (const std::vector<std::uint32_t>& period : examples.parts.lists) {
    for (const std::uint32_t i : period) {
      statistic.by_example[i] = centred_mean(sums[examples.labels[i]]);
    }
    for (const std::uint32_t i : period) {
      sums[examples.labels[i]].add(targets[i], examples.weights[i]);
      past.add(targets[i], examples.weights[i]);
    }
  }
  for (const TargetSum& sum : sums)
    statistic.by_label.push_back(rounded_to_half(centred_mean(sum)));
  return with_unlearnt(examples, std::move(statistic));
}

}  // namespace

ExamplesByPart::ExamplesByPart(const std::vector<std::uint8_t>& part_of_example) {
  for (std::uint32_t i = 0; i < part_of_example.size(); ++i) {
    if (part_of_example[i] == validation_part) {
      unlearnt.push_back(i);
      continue;
    }
    if (part_of_example[i] >= lists.size()) lists.resize(part_of_example[i] + 1U);
    lists[part_of_example[i]].push_back(i);
  }
}

LabelStatistic log_counts(const LabelledExamples& examples) {
  std::vector<float> counts(examples.label_count);
  for (const std::uint32_t label : examples.labels) ++counts[label];
  for (const std::uint32_t i : examples.parts.unlearnt) --counts[examples.labels[i]];
  LabelStatistic statistic;
  std::vector<float> without_one;
  for (const float count : counts) {
    statistic.by_label.push_back(rounded_to_half(std::log(count + 1)));
    without_one.push_back(rounded_to_half(std::log(std::max(count, 1.F))));
  }
  for (const std::uint32_t label : examples.labels) {
    statistic.by_example.push_back(without_one[label]);
  }
  return with_unlearnt(examples, std::move(statistic));
}

LabelStatistic target_means(const LabelledExamples& examples, std::span<const float> targets) {
  if (examples.parts_are_periods) return past_target_means(examples, targets);
  TargetSum overall;
  const std::size_t learnt = targets.size() - examples.parts.unlearnt.size();
  for (std::size_t i = 0; i < learnt; ++i) overall.add(targets[i], examples.weights[i]);
  const double mean = overall.sum / overall.weight;

  std::vector<TargetSum> sums(examples.label_count);
  const auto add_part = [&](std::span<const std::uint32_t> part, double sign) {
    for (const std::uint32_t i : part) {
      sums[examples.labels[i]].add(targets[i] - mean, examples.weights[i], sign);
    }
  };
  const auto& parts = examples.parts.lists;
  LabelStatistic statistic{.by_label = {}, .by_example = std::vector<float>(targets.size())};
  for (const auto& part : parts) add_part(part, 1);
  for (const auto& part : parts) {
    add_part(part, -1);
    for (const std::uint32_t i : part) {
      statistic.by_example[i] = sums[examples.labels[i]].shrunk_mean();
    }
    add_part(part, 1);
  }
  for (const TargetSum& sum : sums)
    statistic.by_label.push_back(rounded_to_half(sum.shrunk_mean()));
  return with_unlearnt(examples, std::move(statistic));
}

}  // namespace lasius::detail
