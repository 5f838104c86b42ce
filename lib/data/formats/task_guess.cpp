#include "data/formats/task_guess.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "data/text/column_names.hpp"

namespace lasius::detail {
namespace {

using RowsByValue = std::map<double, double>;

/// Counts start at 0 or 1, and thin out towards their greatest.
bool has_tail_of_counts(const RowsByValue& rows) {
  constexpr std::size_t fewest_values = 4;
  constexpr double thinnest_class = 1.0 / 15;  // beside the commonest
  if (rows.size() < fewest_values || (rows.begin()->first != 0 && rows.begin()->first != 1))
    return false;
  const auto mode = std::ranges::max_element(rows, {}, &RowsByValue::value_type::second);
  const auto rises_clearly = [](const auto& lower, const auto& upper) {
    return upper.second - lower.second > 2 * std::sqrt(upper.second + lower.second);
  };
  return rows.rbegin()->second < thinnest_class * mode->second &&
         std::adjacent_find(mode, rows.end(), rises_clearly) == rows.end();
}

/// Shares of an input's variance, beyond what chance explains.
struct ExplainedShares {
  double by_means = 0;  ///< By a mean for each value of the target.
  double by_line = 0;   ///< By a straight line through those values.
};

ExplainedShares explained_shares(const Column& input, const Column& target) {
  struct Sum {
    double rows = 0;
    double cells = 0;
  };
  std::map<double, Sum> sums;
  Sum all;
  double squares = 0;
  double target_sum = 0;
  for (std::size_t row = 0; row < input.values.size(); ++row) {
    const double cell = input.values[row];
    if (std::isnan(cell) || std::isnan(target.values[row])) continue;
    for (Sum* sum : {&all, &sums[target.values[row]]}) *sum = {sum->rows + 1, sum->cells + cell};
    squares += cell * cell;
    target_sum += target.values[row];
  }
  const double mean = all.cells / all.rows;
  const double total = squares - all.rows * mean * mean;
  double between = 0;
  double products = 0;
  double target_squares = 0;
  for (const auto& [value, sum] : sums) {
    const double deviation = sum.cells / sum.rows - mean;
    const double target_deviation = value - target_sum / all.rows;
    between += sum.rows * deviation * deviation;
    products += sum.rows * deviation * target_deviation;
    target_squares += sum.rows * target_deviation * target_deviation;
  }

  constexpr double least_variance_ratio = 4;  // Fisher's F
  const double by_chance = static_cast<double>(sums.size() - 1) / all.rows;
  const double share = between / total;
  if (!(share > least_variance_ratio * by_chance * (1 - share))) return {};
  return {share - by_chance, products * products / target_squares / total};
}

/// Whether the inputs tell the values apart, and yet do not rise or fall with them.
bool has_no_order(const Column& target, std::span<const Column* const> inputs) {
  constexpr std::size_t most_inputs = 200;
  constexpr double least_share_of_line = 0.4;  // of k codes in any order, it is 1 / (k - 1)
  ExplainedShares total;
  for (const Column* input : inputs.first(std::min(inputs.size(), most_inputs))) {
    const ExplainedShares own = explained_shares(*input, target);
    total.by_means += own.by_means;
    total.by_line += own.by_line;
  }
  return total.by_line < least_share_of_line * total.by_means;
}

}  // namespace

bool holds_classes(const Column& target, std::span<const Column* const> inputs) {
  RowsByValue rows;
  for (const double value : target.values) {
    if (!std::isnan(value)) ++rows[value];
  }
  const bool could_be_amounts = rows.size() > most_usual_classes || has_tail_of_counts(rows);
  return !could_be_amounts || is_named_as_class(target.name) || has_no_order(target, inputs);
}

}  // namespace lasius::detail
