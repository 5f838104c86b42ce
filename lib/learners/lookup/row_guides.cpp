#include "learners/lookup/row_guides.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/parallel.hpp"
#include "learners/lookup/fit_features.hpp"

namespace lasius::detail {
namespace {

// Factors on a step's learning rate for the table's rows, in a table of the usual size.
constexpr double increment_rate = 5.5;
constexpr double slope_rate = 0.7;
constexpr double label_rate = 3;
constexpr double term_rate = 2;
/// A factor on `label_rate` in a column of many labels, whose statistics already say the most.
constexpr float many_labels_rate = 0.33F;

// More features add more noise to a unit, and more examples bear finer curves.
constexpr double usual_features = 16;
constexpr double usual_examples = 10'000;
constexpr double rate_power_of_features = 1.0 / 3;
constexpr double increment_power_of_examples = 0.25;
constexpr double increment_power_of_knots = 0.35;

/// A label with this many examples learns at half the rate, so that a rare one stays near 0.
constexpr double uses_for_half_rate = 40;

/// The deviation of a unit's first net input, if all features are curves.
constexpr double first_deviation = 1.3;
constexpr double first_label_share = 0.55;

/// The unit of a curve's straight line, in median absolute deviations.
constexpr double line_unit = 2.4;
/// Standardised in full, a rare value would lie very far out.
constexpr double least_line_deviation = 0.3;

/// How many examples use each row of the table. One between two knots counts for both, in part.
std::vector<double> count_uses(const LookupNetwork& network, const LookupExamples& examples) {
  std::vector<double> uses(network.table().count + 1);
  const auto count_features = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = 0; i < examples.size(); ++i) {
      for (std::size_t feature = begin; feature < end; ++feature) {
        const float position = examples.position(i, feature);
        const auto whole = static_cast<int>(position);
        const std::size_t row = network.first_row(feature) + whole;
        const float fraction = position - static_cast<float>(whole);
        uses[row] += 1 - fraction;
        if (fraction > 0) uses[row + 1] += fraction;  // else it may be another task's row
      }
    }
  };
  constexpr std::size_t features_a_task = 8;
  parallel_ranges(examples.features, features_a_task,
                  static_cast<double>(examples.size() * examples.features), count_features);
  for (const std::uint32_t row : examples.term_rows) ++uses[row];
  return uses;
}

double weighted_median(std::vector<WeightedValue> values) {
  sort_by_value(values);
  return quantile_of(values, 0.5);
}

/// The knots, clipped smoothly so that a heavy tail does no harm, and standardised. `shares` has
/// each knot's share of the examples.
std::vector<double> standardised_knots(std::span<const double> knots,
                                       std::span<const double> shares) {
  std::vector<WeightedValue> halves;  // which cannot overflow
  halves.reserve(knots.size());
  for (std::size_t k = 0; k < knots.size(); ++k) halves.push_back({knots[k] / 2, shares[k]});
  const double median = weighted_median(halves);
  std::vector<WeightedValue> distances;
  for (const auto& [value, share] : halves) {
    if (value != median) distances.push_back({std::abs(value - median), share});
  }
  std::vector<double> line(knots.size());
  if (distances.empty()) return line;
  const double spread = weighted_median(distances) * line_unit;
  for (std::size_t k = 0; k < knots.size(); ++k) {
    line[k] = smooth_clip((halves[k].value - median) / spread);
  }

  const double mean = std::inner_product(line.begin(), line.end(), shares.begin(), 0.0);
  double variance = 0;
  for (std::size_t k = 0; k < knots.size(); ++k) {
    line[k] -= mean;
    variance += shares[k] * line[k] * line[k];
  }
  const double deviation = std::max(std::sqrt(variance), least_line_deviation);
  for (double& value : line) value /= deviation;
  return line;
}

/// What all rows of a table have in common.
struct TableScale {
  double examples;
  double rate;
  double first_size;
};

TableScale scale_of(const LookupExamples& examples) {
  const auto count = static_cast<double>(examples.size());
  const double terms_a_row = static_cast<double>(examples.term_rows.size()) / count;
  const double summands = std::max(static_cast<double>(examples.features) + terms_a_row, 1.0);
  return {.examples = count,
          .rate = std::pow(usual_features / summands, rate_power_of_features),
          .first_size = first_deviation / std::sqrt(summands)};
}

/// `uses` are those of the curve's knots, whose rows begin at `first`.
void guide_curve(const Curve& curve, std::size_t first, std::span<const double> uses,
                 const TableScale& scale, RowGuides& guides) {
  const double known = std::accumulate(uses.begin(), uses.end(), 0.0);
  std::vector<double> shares(uses.begin(), uses.end());
  for (double& share : shares) share = known > 0 ? share / known : 0;
  const std::vector<double> line = standardised_knots(curve.knots, shares);
  const auto increments = static_cast<double>(std::max<std::size_t>(uses.size() - 1, 1));
  const double rate = increment_rate *
                      std::pow(scale.examples / usual_examples, increment_power_of_examples) /
                      std::pow(increments, increment_power_of_knots);
  double above = 1;
  for (std::size_t k = 0; k < uses.size(); ++k) {
    above -= shares[k];
    const bool holds_slope = k + 1 == uses.size();
    guides.upper_shares[first + k] = static_cast<float>(above);
    guides.lines[first + k] = static_cast<float>(line[k]);
    guides.rates[first + k] = static_cast<float>(scale.rate * (holds_slope ? slope_rate : rate));
    guides.first_sizes[first + k] = static_cast<float>(scale.first_size);
  }
}

}  // namespace

RowGuides::RowGuides(const LookupNetwork& network, const LookupExamples& examples)
    : shares(network.table().count),
      rates(shares.size()),
      lines(shares.size()),
      upper_shares(shares.size()),
      first_sizes(shares.size()) {
  const Features& features = *network.features();
  const std::vector<double> uses = count_uses(network, examples);
  const TableScale scale = scale_of(examples);
  const std::size_t first_term = network.first_row(features.positions());
  for (std::size_t row = 0; row < rates.size(); ++row) {
    const double damping = uses[row] / (uses[row] + uses_for_half_rate);
    const double rate = row < first_term ? label_rate : term_rate;
    shares[row] = static_cast<float>(uses[row] / scale.examples);
    rates[row] = static_cast<float>(damping * scale.rate * rate);
    first_sizes[row] = static_cast<float>(damping * scale.first_size * first_label_share);
  }
  std::size_t feature = 0;
  for (const Curve& curve : features.curves) {
    const std::size_t first = network.first_row(feature++);
    guide_curve(curve, first, std::span(uses).subspan(first, curve.knots.size()), scale, *this);
  }
  for (const Embedding& embedding : features.embeddings) {
    const std::size_t first = network.first_row(feature++);
    if (embedding.row_of_label.size() <= most_plain_labels) continue;
    for (float& rate : std::span(rates).subspan(first, embedding.rows)) rate *= many_labels_rate;
  }
}

}  // namespace lasius::detail
