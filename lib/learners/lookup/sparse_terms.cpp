#include "learners/lookup/sparse_terms.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace lasius::detail {
namespace {

/// Up to this many inputs, curves for all of them are affordable.
constexpr std::size_t most_narrow_inputs = 256;
constexpr std::size_t fewest_term_cells = 2;
constexpr std::size_t most_terms = 200'000;

}  // namespace

std::size_t least_count_to_keep(std::vector<std::size_t> counts, std::size_t least,
                                std::size_t most) {
  if (counts.size() <= most) return least;
  const auto first_left_out = counts.begin() + static_cast<std::ptrdiff_t>(most);
  std::ranges::nth_element(counts, first_left_out, std::greater{});
  return std::max(least, *first_left_out + 1);
}

std::optional<Term> straight_line(std::size_t input, std::span<const WeightedValue> tally) {
  if (tally.size() < 2) return std::nullopt;
  const auto quantile = [&](double share) { return quantile_of(tally, share); };
  // The 16th and the 84th percentile of a normal distribution are one deviation from its median.
  constexpr double tail = 0.16;
  double deviation = quantile(1 - tail) / 2 - quantile(tail) / 2;
  if (deviation == 0) deviation = tally.back().value / 4 - tally.front().value / 4;
  if (!std::isnormal(1 / deviation)) return std::nullopt;
  return Term{.input = input, .factor = 1 / deviation, .centre = quantile(0.5)};
}

SparseInputs find_sparse_inputs(const InputCells& cells, Rows rows) {
  const std::size_t inputs = cells.inputs().size();
  SparseInputs found{.is_sparse = std::vector<bool>(inputs), .terms = {}};
  if (inputs <= most_narrow_inputs) return found;

  // A term is scaled by the geometric mean of its sizes, which one outlier cannot sway. Sizes that
  // span orders of magnitude are compressed, or the small ones would look like zeros.
  std::vector<std::size_t> counts(inputs);
  std::vector<double> log_sizes(inputs);
  std::vector<double> squared_log_sizes(inputs);
  const auto count_cell = [&](std::size_t input, double cell) {
    if (cell == 0) return;
    ++counts[input];
    const double log_size = std::isnan(cell) ? 0 : std::log(std::abs(cell));
    log_sizes[input] += log_size;
    squared_log_sizes[input] += log_size * log_size;
  };
  for (const std::size_t row : rows) cells.for_each_sparse_cell(row, count_cell);
  const double most_cells = sparse_share * static_cast<double>(rows.size());
  for (std::size_t input = 0; input < inputs; ++input) {
    if (!cells.inputs()[input].holds_numbers()) continue;
    if (!cells.is_sparse(input)) {
      for (const std::size_t row : rows) count_cell(input, cells.at(input, row));
    }
    found.is_sparse[input] = static_cast<double>(counts[input]) < most_cells;
  }

  const std::size_t fewest_cells = least_count_to_keep(counts, fewest_term_cells, most_terms);
  for (std::size_t input = 0; input < inputs; ++input) {
    if (!found.is_sparse[input] || counts[input] < fewest_cells) continue;
    const auto count = static_cast<double>(counts[input]);
    const double mean = log_sizes[input] / count;
    const double variance = std::max(squared_log_sizes[input] / count - mean * mean, 0.0);
    const double factor = std::exp(-mean);
    if (std::isfinite(factor)) found.terms.push_back({input, factor, 1 / (1 + variance)});
  }
  return found;
}

}  // namespace lasius::detail
