#include "metrics/goal.hpp"

#include <cmath>
#include <numeric>
#include <vector>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

void check_cost_matrix(const Costs& costs, std::size_t classes) {
  if (costs.empty()) return;
  const std::string each = fmt::format("{}, one for each class", classes);
  require(costs.size() == classes, "the number of rows of costs", costs.size(), each);
  for (const std::vector<double>& row : costs) {
    require(row.size() == classes, "the length of a row of costs", row.size(), each);
    for (const double cost : row) require(std::isfinite(cost), "a cost", cost, "finite");
  }
}

std::size_t class_named(const Column& target, const std::string& label) {
  const double index = match_labels({.labels = {label}}, target).front();
  require(!std::isnan(index), "positive", in_quotes(label),
          "one of the classes: " + quoted_list(target.labels));
  return label_index(index);
}

}  // namespace

std::size_t Goal::class_for(std::span<const double> scores) const {
  if (!threshold) return highest(scores);
  const double probability = scores[*positive] / std::accumulate(scores.begin(), scores.end(), 0.0);
  if (probability >= *threshold) return *positive;
  std::size_t best = *positive == 0 ? 1 : 0;
  for (std::size_t c = best + 1; c < scores.size(); ++c) {
    if (c != *positive && scores[c] > scores[best]) best = c;
  }
  return best;
}

std::vector<std::size_t> Goal::ranked_classes(std::size_t classes) const {
  if (const std::optional<std::size_t> only = ranked_class(classes)) return {*only};
  std::vector<std::size_t> all(classes);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Goal goal_for(const Column& target, const Costs& costs, const std::string& positive,
              std::optional<double> threshold) {
  const bool is_empty = costs.empty() && positive.empty() && !threshold;
  if (target.holds_numbers() && !is_empty) {
    fail<OptionError>("costs, positive and threshold need classes, and the target {} is a number",
                      in_quotes(target.name));
  }
  check_cost_matrix(costs, target.labels.size());
  Goal goal{.costs = costs, .threshold = threshold};
  if (!positive.empty()) goal.positive = class_named(target, positive);
  if (!threshold) return goal;
  require(*threshold >= 0 && *threshold <= 1, "threshold", *threshold, "from 0 to 1");
  goal.positive = goal.ranked_class(target.labels.size());
  if (!goal.positive) {
    fail<OptionError>("threshold needs positive to name one of the {} classes",
                      target.labels.size());
  }
  return goal;
}

}  // namespace lasius::detail
