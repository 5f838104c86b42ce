#include "learners/adjustment/trends.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/line_fit.hpp"
#include "core/parallel.hpp"
#include "data/known_target.hpp"
#include "learners/adjustment/outer_slope.hpp"

namespace lasius::detail {
namespace {

/// Rows with a gap count for nothing.
StraightLine line_through(const InputCells& cells, std::size_t input, const Dataset& data,
                          Rows rows) {
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  LineFit fit;
  for (const std::size_t row : rows) {
    const double number = cells.at(input, row);
    if (!std::isnan(number)) fit.add(number, targets[row], weights[row]);
  }
  return fit.line();
}

/// The rows that have a number in the bulk of this input, by rising number.
std::vector<std::size_t> rows_along(const InputCells& cells, std::size_t input, const Dataset& data,
                                    Rows rows) {
  const Scale bulk =
      fit_limits(cells.known_values(input, rows, RowWeights(data)), Clipping::outliers);
  std::vector<std::pair<double, std::size_t>> numbered;
  for (const std::size_t row : rows) {
    const double number = cells.at(input, row);
    if (!std::isnan(number) && !bulk.clips(number)) numbered.emplace_back(number, row);
  }
  std::ranges::sort(numbered);
  std::vector<std::size_t> sorted;
  sorted.reserve(numbered.size());
  for (const auto& entry : numbered) sorted.push_back(entry.second);
  return sorted;
}

/// Fits a line to the first three quarters of the rows. Returns its squared error on the rest when
/// it is extrapolated, over the error when it is held flat.
double error_of_going_on(const InputCells& cells, std::size_t input, const Dataset& data,
                         Rows sorted) {
  const Rows latest = sorted.last(sorted.size() / 4);
  const Rows past = sorted.first(sorted.size() - latest.size());
  if (latest.size() < fewest_outer_rows) return 1;
  const StraightLine line = line_through(cells, input, data, past);
  const double last_level = line.at(cells.at(input, past.back()));
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  double going_on = 0;
  double stopping = 0;
  for (const std::size_t row : latest) {
    going_on += weights[row] * std::pow(targets[row] - line.at(cells.at(input, row)), 2);
    stopping += weights[row] * std::pow(targets[row] - last_level, 2);
  }
  return going_on / stopping;
}

/// The columns of times, and then the numeric ones that correlate most with the target.
std::vector<std::size_t> likeliest_inputs(const InputCells& cells, const Dataset& data, Rows rows) {
  constexpr std::size_t most_inputs = 16;
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t input = 0; input < cells.inputs().size(); ++input) {
    const Column& column = cells.inputs()[input];
    if (!column.holds_numbers() || cells.is_sparse(input)) continue;
    const double strength = std::abs(line_through(cells, input, data, rows).correlation);
    const bool tells_time = column.is_time() || column.name == data.roles().order;
    if (std::isfinite(strength)) ranked.emplace_back(tells_time ? -HUGE_VAL : -strength, input);
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> inputs;
  for (const auto& entry : std::span(ranked).first(std::min(ranked.size(), most_inputs)))
    inputs.push_back(entry.second);
  return inputs;
}

/// An evenly spaced sample, large enough to find an input's bulk and its correlation.
std::vector<std::size_t> spaced_rows(Rows rows) {
  constexpr std::size_t most_rows = 4'096;
  std::vector<std::size_t> sample;
  for (std::size_t i = 0; i < rows.size(); i += ceil_div(rows.size(), most_rows))
    sample.push_back(rows[i]);
  return sample;
}

/// The sample, and the rows with the least and the greatest number of this input.
std::vector<std::size_t> with_extremes(std::vector<std::size_t> sample, const InputCells& cells,
                                       std::size_t input, Rows rows) {
  if (sample.size() == rows.size()) return sample;
  std::vector<std::size_t> known(rows.begin(), rows.end());
  std::erase_if(known, [&](std::size_t row) { return std::isnan(cells.at(input, row)); });
  const auto [least, greatest] =
      std::ranges::minmax(known, {}, [&](std::size_t row) { return cells.at(input, row); });
  sample.insert(sample.end(), {least, greatest});
  return sample;
}

}  // namespace

std::vector<Trend> line_in_time(const Dataset& data, Rows rows) {
  constexpr double most_error = 0.8;
  const std::vector<Column> inputs = inputs_of(data);
  const InputCells cells(inputs, data);
  std::vector<Trend> best;
  double least_error = most_error;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    if (!inputs[input].is_time() && inputs[input].name != data.roles().order) continue;
    const std::vector<std::size_t> sorted = rows_along(cells, input, data, rows);
    if (sorted.size() < rows.size()) continue;
    const double error = error_of_going_on(cells, input, data, sorted);
    if (!(error < least_error)) continue;
    least_error = error;
    const double first = cells.at(input, sorted.front());
    const double last = cells.at(input, sorted.back());
    const double reach = ranges_of_reach * (last - first);
    // A gap has no rise, so the line starts at the mean time.
    const StraightLine line = line_through(cells, input, data, sorted);
    best = {{input, line.centre, /*side=*/1, last - line.centre + reach, line.slope},
            {input, line.centre, /*side=*/-1, line.centre - first + reach, -line.slope}};
  }
  return best;
}

Dataset without_trends(const Dataset& data, std::span<const Column> inputs,
                       const Adjustment& adjustment, const Outputs& scale) {
  if (std::ranges::all_of(adjustment.trends, &Trend::is_flat)) return data;
  const InputCells cells(inputs, data);
  Column target = data.target();
  for (std::size_t row = 0; row < data.rows(); ++row) {
    target.values[row] =
        with_rise(target.values[row], -rise_of(adjustment.trends, cells, row, /*answer=*/0),
                  scale.is_logarithmic());
  }
  return with_target(data, std::move(target));
}

void add_outer_trends(const Dataset& data, Rows rows, std::span<const Trend> line,
                      ModelParts& parts) {
  const InputCells cells(parts.schema.inputs, data);
  const Runner model(parts.lowered());
  const std::vector<std::size_t> sample = spaced_rows(rows);
  const std::vector<std::size_t> inputs = likeliest_inputs(cells, data, sample);
  std::vector<std::vector<OuterTrend>> by_input(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t i) {
    const std::size_t input = inputs[i];
    std::vector<std::size_t> sorted =
        rows_along(cells, input, data, with_extremes(sample, cells, input, rows));
    if (cells.at(input, sorted.front()) == cells.at(input, sorted.back())) return;
    const double line_slope = !line.empty() && line.front().input == input ? line.front().slope : 0;
    for (const double side : {-1.0, 1.0}) {
      if (const auto trend =
              trend_at_end(model, parts.outputs, data, cells, input, sorted, side * line_slope))
        by_input[i].push_back(*trend);
      std::ranges::reverse(sorted);
    }
  });
  std::vector<Trend> settled;
  for (const std::vector<OuterTrend>& ends : by_input) {
    for (const auto& [trend, is_settled] : ends) {
      parts.adjustment.trends.push_back(trend);
      if (is_settled) settled.push_back(trend);
    }
  }
  for (SharedMember& shared : parts.members) {
    if (MemberPointer flat = shared.member->flat_beyond(settled)) shared.member = std::move(flat);
  }
}

}  // namespace lasius::detail
