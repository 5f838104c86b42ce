#include "learners/trees/binned_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "learners/lookup/crosses.hpp"
#include "learners/lookup/fit_features.hpp"
#include "learners/lookup/knots.hpp"
#include "learners/lookup/label_statistics.hpp"
#include "learners/lookup/sparse_terms.hpp"

namespace lasius::detail {
namespace {

/// A label's statistics differ a little between training and prediction, so their bins are wider.
constexpr std::size_t most_statistic_borders = 64;
constexpr std::size_t fewest_counted_labels = 4;

struct BinnedFeature {
  Curve curve;
  AlignedVector<std::uint8_t> bins;
};

using BinnedFeatures = std::vector<BinnedFeature>;

/// Borders halfway between neighbouring values, at quantiles. Gaps get a bin of their own.
/// `zeros` more rows have the number 0.
std::vector<double> borders_of(std::span<const double> numbers, std::size_t zeros,
                               std::size_t most) {
  std::vector<WeightedValue> values;
  values.reserve(numbers.size());
  for (const double number : numbers) {
    if (!std::isnan(number)) values.push_back({number, 1});
  }
  if (values.empty() && zeros == 0) return {};
  std::vector<double> borders;
  if (values.size() < numbers.size()) borders.push_back(border_of_gaps);
  values = thinned(std::move(values));
  if (zeros > 0) values.push_back({0, static_cast<double>(zeros)});
  const std::vector<WeightedValue> tally = tally_values(std::move(values));
  auto next = tally.begin();
  for (const double knot : knots_at_quantiles(tally, most)) {
    while (next != tally.end() && next->value <= knot) ++next;
    if (next != tally.end()) borders.push_back(std::midpoint(knot, next->value));
  }
  return borders;
}

class Binner {
 public:
  Binner(const TrainingRows& training, std::size_t padded_rows)
      : training_(training),
        padded_rows_(padded_rows),
        statistic_targets_(training.statistic_targets()),
        parts_(training.parts) {}

  [[nodiscard]] BinnedFeatures of_numbers(std::size_t input,
                                          const std::vector<double>& cells) const {
    BinnedFeatures features;
    add({.input = input}, cells, most_borders, features);
    if (!training_.cells.inputs()[input].is_time() || training_.direction_of(input) != 0)
      return features;
    std::vector<WeightedValue> times;
    for (const double cell : cells) {
      if (!std::isnan(cell)) times.push_back({cell, 1});
    }
    for (const Cycle cycle : all_cycles) {
      if (times.empty() || !shows_cycle(cycle, times)) continue;
      std::vector<double> phases = cells;
      for (double& time : phases) time = std::isnan(time) ? time : phase_in(cycle, time);
      add({.input = input, .cycle = cycle}, phases, most_borders, features);
    }
    return features;
  }

  /// The cells name examples in place of columns.
  [[nodiscard]] BinnedFeatures of_sparse(std::size_t input,
                                         std::span<const SparseCell> cells) const {
    constexpr std::size_t cells_a_border = 32;
    std::vector<double> numbers;
    for (const SparseCell& cell : cells) numbers.push_back(cell.value);
    const std::size_t most = std::min(2 + cells.size() / cells_a_border, most_borders);
    const Curve curve{.input = input,
                      .knots = borders_of(numbers, training_.rows.size() - cells.size(), most)};
    if (curve.knots.empty()) return {};
    AlignedVector<std::uint8_t> bins(padded_rows_, bin_of(curve.knots, 0));
    for (const auto& [example, value] : cells) bins[example] = bin_of(curve.knots, value);
    return {{curve, std::move(bins)}};
  }

  /// `source` says where the labels come from, and `labels` has that of each example.
  [[nodiscard]] BinnedFeatures of_labels(const Curve& source, std::span<const std::uint32_t> labels,
                                         std::size_t label_count) const {
    const LabelledExamples examples{label_count, labels, training_.weights, parts_,
                                    training_.parts_are_periods};
    const std::size_t used = count_distinct(labels, label_count);
    const bool has_many = used > most_plain_labels;
    BinnedFeatures features;
    const auto add_statistic = [&](LabelStatistic statistic) {
      // Few labels have rows enough for their own targets not to matter.
      std::vector<double> numbers(statistic.by_example.begin(), statistic.by_example.end());
      for (std::size_t i = 0; !has_many && i < numbers.size(); ++i)
        numbers[i] = statistic.by_label[labels[i]];
      Curve curve = source;
      curve.by_label = std::move(statistic.by_label);
      add(std::move(curve), numbers, has_many ? most_statistic_borders : most_borders, features);
    };
    for (const std::vector<float>& targets : statistic_targets_) {
      if (used > 2 || features.empty()) add_statistic(target_means(examples, targets));
    }
    if (used >= fewest_counted_labels) add_statistic(log_counts(examples));
    return features;
  }

  static std::size_t count_distinct(std::span<const std::uint32_t> labels,
                                    std::size_t label_count) {
    std::vector<bool> is_used(label_count);
    for (const std::uint32_t label : labels) is_used[label] = true;
    return static_cast<std::size_t>(std::ranges::count(is_used, true));
  }

 private:
  /// A feature that cannot tell any rows apart is left out.
  void add(Curve curve, std::span<const double> numbers, std::size_t most,
           BinnedFeatures& features) const {
    curve.knots = borders_of(numbers, 0, most);
    if (curve.knots.empty()) return;
    AlignedVector<std::uint8_t> bins(padded_rows_);
    for (std::size_t i = 0; i < numbers.size(); ++i) bins[i] = bin_of(curve.knots, numbers[i]);
    features.push_back({std::move(curve), std::move(bins)});
  }

  const TrainingRows& training_;
  std::size_t padded_rows_;
  std::vector<std::vector<float>> statistic_targets_;
  ExamplesByPart parts_;
};

/// The cells that are not 0, for each sparse input that is worth a byte in every row. The
/// commonest are taken, within a budget.
std::vector<std::vector<SparseCell>> common_sparse_inputs(const TrainingRows& training) {
  constexpr std::size_t most_bytes = 100'000'000;
  constexpr std::size_t fewest_cells = 3;
  constexpr std::size_t most_inputs = 500;  // rarer ones are for the networks
  std::vector<std::size_t> counts(training.cells.inputs().size());
  for (const std::size_t row : training.rows)
    training.cells.for_each_sparse_cell(row, [&](std::size_t input, double) { ++counts[input]; });
  const std::size_t fewest = least_count_to_keep(
      counts, fewest_cells, std::min(most_inputs, most_bytes / training.rows.size()));
  std::vector<std::vector<SparseCell>> columns(counts.size());
  for (std::size_t i = 0; i < training.rows.size(); ++i) {
    training.cells.for_each_sparse_cell(training.rows[i], [&](std::size_t input, double cell) {
      if (counts[input] >= fewest) columns[input].push_back({i, cell});
    });
  }
  return columns;
}

template <class LabelOf>
std::vector<std::uint32_t> labels_of_rows(Rows rows, const LabelOf& label_of) {
  std::vector<std::uint32_t> labels;
  labels.reserve(rows.size());
  for (const std::size_t row : rows) labels.push_back(static_cast<std::uint32_t>(label_of(row)));
  return labels;
}

}  // namespace

BinnedRows::BinnedRows(const TrainingRows& training)
    : padded_rows(round_up(training.rows.size(), tree_row_unit)) {
  const InputCells& cells = training.cells;
  const Binner binner(training, padded_rows);
  const std::vector<std::vector<SparseCell>> sparse = common_sparse_inputs(training);
  std::vector<BinnedFeatures> by_source(cells.inputs().size());
  std::vector<UsedLabels> crossed(by_source.size());
  parallel_for(by_source.size(), [&](std::size_t input) {
    const Column& column = cells.inputs()[input];
    if (cells.is_sparse(input)) {
      if (!sparse[input].empty()) by_source[input] = binner.of_sparse(input, sparse[input]);
    } else if (column.holds_numbers()) {
      by_source[input] = binner.of_numbers(input, training.cells_of(input));
    } else {
      const auto labels = labels_of_rows(
          training.rows, [&](std::size_t row) { return label_or_gap(cells, input, row); });
      by_source[input] = binner.of_labels({.input = input}, labels, column.labels.size() + 1);
      crossed[input] = {input, Binner::count_distinct(labels, column.labels.size() + 1)};
    }
  });

  std::erase_if(crossed, [](const UsedLabels& used) { return used.count <= most_plain_labels; });
  features.crosses = find_crosses(cells, training.rows, std::move(crossed));
  const std::size_t first_cross = by_source.size();
  by_source.resize(first_cross + features.crosses.size());
  parallel_for(features.crosses.size(), [&](std::size_t c) {
    const Cross& cross = features.crosses[c];
    const auto pairs =
        labels_of_rows(training.rows, [&](std::size_t row) { return cross.pair_of(cells, row); });
    by_source[first_cross + c] =
        binner.of_labels({.input = cross.first, .cross = c}, pairs, cross.pairs.size() + 1);
  });

  for (BinnedFeatures& own : by_source) {
    for (BinnedFeature& feature : own) {
      features.curves.push_back(std::move(feature.curve));
      bins.push_back(std::move(feature.bins));
    }
  }
}

}  // namespace lasius::detail
