#include "learners/design/straightness.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/aligned.hpp"
#include "learners/lookup/knots.hpp"
#include "learners/lookup/sparse_terms.hpp"

namespace lasius::detail {
namespace {

std::vector<WeightedValue> sample_of_cells(std::span<const double> cells) {
  constexpr std::size_t most_values = 4'096;
  std::vector<WeightedValue> sample;
  for (std::size_t i = 0; i < cells.size(); i += ceil_div(cells.size(), most_values)) {
    if (!std::isnan(cells[i])) sample.push_back({cells[i], 1});
  }
  return sample;
}

/// A least-squares fit of centred targets to one regressor.
struct SlopeSums {
  void add(double regressor, double target) {
    products += regressor * target;
    squares += regressor * regressor;
  }
  [[nodiscard]] double explained() const { return squares > 0 ? products * products / squares : 0; }

  double products = 0;
  double squares = 0;
};

}  // namespace

double straightness_of(std::size_t input, std::span<const double> cells,
                       std::span<const std::vector<float>> targets) {
  constexpr std::size_t bins_of_numbers = 8;
  const std::vector<WeightedValue> tally = tally_values(sample_of_cells(cells));
  const std::optional<Term> line = tally.empty() ? std::nullopt : straight_line(input, tally);
  if (!line) return 0;
  const std::vector<double> edges = knots_at_quantiles(tally, bins_of_numbers + 1);
  const std::size_t gap_bin = edges.size() + 1;
  std::vector<double> multiples(cells.size());
  std::vector<std::size_t> bins(cells.size(), gap_bin);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (std::isnan(cells[i])) continue;
    multiples[i] = line->multiple_of(cells[i]);
    bins[i] = static_cast<std::size_t>(std::ranges::lower_bound(edges, cells[i]) - edges.begin());
  }

  const auto count = static_cast<double>(cells.size());
  const double mean_multiple = std::reduce(multiples.begin(), multiples.end()) / count;
  double by_line = 0;
  double by_bins = 0;
  for (const std::vector<float>& target : targets) {
    const double mean = std::accumulate(target.begin(), target.end(), 0.0) / count;
    SlopeSums slope;
    std::vector<SlopeSums> levels(gap_bin + 1);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      slope.add(multiples[i] - mean_multiple, target[i] - mean);
      levels[bins[i]].add(1, target[i] - mean);
    }
    by_line += slope.explained();
    for (const SlopeSums& level : levels) by_bins += level.explained();
  }
  return by_bins > 0 ? std::min(by_line / by_bins, 1.0) : 0;
}

}  // namespace lasius::detail
