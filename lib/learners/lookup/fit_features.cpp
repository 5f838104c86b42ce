#include "learners/lookup/fit_features.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/parallel.hpp"
#include "learners/lookup/crosses.hpp"
#include "learners/lookup/knots.hpp"
#include "learners/lookup/label_statistics.hpp"
#include "learners/lookup/sparse_terms.hpp"
#include "learners/lookup/value_labels.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t examples_a_task = 8'192;

constexpr std::size_t most_number_knots = 44;
/// Every step updates every knot, so the numeric columns of a wide table share this many.
constexpr std::size_t shared_knots = 170;
constexpr std::size_t fewest_number_knots = 4;
constexpr std::size_t trend_knots = 96;
constexpr std::size_t cycle_knots = 53;  // one for each week of a year
constexpr std::size_t statistic_knots = 12;

// A label's statistics differ a little between training and prediction, so the knots must be too
// far apart to tell single labels by them. They keep these distances, as a share of the range and
// in the logarithm of a count.
constexpr double closest_statistic_knots = 0.04;
constexpr double closest_count_knots = 0.4;

struct FittedCurve {
  Curve curve;
  std::vector<float> by_example{};  ///< The numbers of a label's statistic.
  bool on_knots = false;            ///< Whether no training row lies between two knots.
};

/// What one column or one cross becomes.
struct ColumnFeatures {
  std::vector<FittedCurve> curves;
  std::vector<Embedding> embeddings;
  std::vector<Term> terms;
  std::size_t used_labels = 0;
};

class FeatureFitter {
 public:
  FeatureFitter(const TrainingRows& training, const Knots& knots)
      : training_(training),
        knots_(knots),
        statistic_targets_(training.statistic_targets()),
        parts_(training.parts) {}

  [[nodiscard]] const Knots& knots() const { return knots_; }

  /// Without a use, it chooses one by the column's statistics.
  [[nodiscard]] ColumnFeatures fit(std::size_t input, std::optional<ColumnUse> use) const {
    ColumnFeatures features;
    if (use == ColumnUse::unused) return features;
    if (training_.cells.inputs()[input].type == ColumnType::categorical) {
      add_labels(input, use, features);
    } else {
      add_numbers(input, use, features);
    }
    return features;
  }

  [[nodiscard]] ColumnFeatures fit(const Cross& cross, std::size_t index) const {
    std::vector<std::uint32_t> pairs(training_.rows.size());
    parallel_ranges(
        pairs.size(), examples_a_task, HUGE_VAL, [&](std::size_t begin, std::size_t end) {
          for (std::size_t i = begin; i < end; ++i) {
            pairs[i] =
                static_cast<std::uint32_t>(cross.pair_of(training_.cells, training_.rows[i]));
          }
        });
    ColumnFeatures features;
    add_statistics({.input = cross.first, .cross = index}, pairs, cross.pairs.size() + 1, features);
    return features;
  }

 private:
  /// A curve that cannot tell any rows apart is left out.
  void add_curve(FittedCurve fitted, std::vector<WeightedValue> values, std::size_t most_knots,
                 ColumnFeatures& features) const {
    if (values.empty()) return;
    const bool has_gaps = values.size() < training_.rows.size();
    const std::vector<WeightedValue> tally = tally_values(thinned(std::move(values)));
    if (tally.size() == 1 && !has_gaps) return;
    fitted.curve.knots = knots_around_gaps(tally, most_knots);
    fitted.on_knots = fitted.curve.knots.size() == tally.size();
    features.curves.push_back(std::move(fitted));
  }

  void add_numbers(std::size_t input, std::optional<ColumnUse> use,
                   ColumnFeatures& features) const {
    const std::vector<double> cells = training_.cells_of(input);
    std::vector<WeightedValue> values;
    values.reserve(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!std::isnan(cells[i])) values.push_back({cells[i], training_.weights[i]});
    }
    if (use == ColumnUse::line) {
      const std::optional<Term> line =
          straight_line(input, tally_values(thinned(std::move(values))));
      if (line) features.terms.push_back(*line);
      return;
    }
    const bool is_monotone = training_.direction_of(input) != 0;
    if (training_.cells.inputs()[input].is_time() && !is_monotone)
      return add_times(input, values, features);
    add_curve({{.input = input}}, std::move(values), knots_.numbers, features);
    if (use == ColumnUse::curve || is_monotone) return;
    const RepeatedValues repeated = repeated_values(cells, statistic_targets_.front());
    const bool are_labels = use ? !repeated.values.empty() : repeated.act_as_labels();
    if (!are_labels) return;
    features.embeddings.push_back(
        {.input = input, .rows = repeated.values.size() + 1, .numbers = repeated.values});
  }

  void add_times(std::size_t input, const std::vector<WeightedValue>& times,
                 ColumnFeatures& features) const {
    add_curve({{.input = input}}, times, knots_.times, features);
    const std::size_t phase_knots = std::min(cycle_knots, knots_.times);
    for (const Cycle cycle : all_cycles) {
      if (!shows_cycle(cycle, times)) continue;
      std::vector<WeightedValue> phases = times;
      for (WeightedValue& entry : phases) entry.value = phase_in(cycle, entry.value);
      add_curve({{.input = input, .cycle = cycle}}, std::move(phases), phase_knots, features);
    }
  }

  void add_statistic(Curve curve, LabelStatistic statistic, double least_distance,
                     ColumnFeatures& features) const {
    std::vector<WeightedValue> values;
    values.reserve(training_.rows.size());
    for (std::size_t i = 0; i < training_.rows.size(); ++i) {
      values.push_back({statistic.by_example[i], training_.weights[i]});
    }
    curve.by_label = std::move(statistic.by_label);
    FittedCurve fitted{.curve = std::move(curve), .by_example = std::move(statistic.by_example)};
    const std::vector<WeightedValue> tally = tally_values(thinned(std::move(values)));
    const double range = tally.back().value - tally.front().value;
    const double distance = std::max(least_distance, closest_statistic_knots * range);
    fitted.curve.knots = spaced_knots(knots_at_quantiles(tally, knots_.statistics), distance);
    if (fitted.curve.knots.size() > 1) features.curves.push_back(std::move(fitted));
  }

  /// `source` says where the labels come from, and `labels` has that of each example.
  void add_statistics(const Curve& source, std::span<const std::uint32_t> labels,
                      std::size_t label_count, ColumnFeatures& features) const {
    const LabelledExamples examples{label_count, labels, training_.weights, parts_,
                                    training_.parts_are_periods};
    add_statistic(source, log_counts(examples), closest_count_knots, features);
    for (const std::vector<float>& targets : statistic_targets_) {
      add_statistic(source, target_means(examples, targets), 0, features);
    }
  }

  void add_labels(std::size_t input, std::optional<ColumnUse> use, ColumnFeatures& features) const {
    const std::size_t gap_label = training_.cells.inputs()[input].labels.size();
    std::vector<std::uint32_t> labels;
    std::vector<std::size_t> counts(gap_label + 1);
    for (const std::size_t row : training_.rows) {
      labels.push_back(static_cast<std::uint32_t>(label_or_gap(training_.cells, input, row)));
      ++counts[labels.back()];
    }
    const auto used = static_cast<std::size_t>(
        std::ranges::count_if(counts, [](std::size_t count) { return count > 0; }));
    if (used < 2) return;
    features.used_labels = used;
    if (use == ColumnUse::curve) {
      return add_statistics({.input = input}, labels, counts.size(), features);
    }

    const bool has_many = used > most_plain_labels;
    const std::size_t fewest =
        least_count_to_keep(counts, has_many ? fewest_label_examples : 1, most_label_rows);
    Embedding embedding{.input = input};
    for (const std::size_t count : std::span(counts).first(gap_label)) {
      const std::size_t row = count >= fewest ? embedding.rows++ : 0;
      embedding.row_of_label.push_back(static_cast<std::uint32_t>(row));
    }
    if (embedding.rows > 1) features.embeddings.push_back(std::move(embedding));
    if (has_many) add_statistics({.input = input}, labels, counts.size(), features);
  }

  const TrainingRows& training_;
  Knots knots_;
  std::vector<std::vector<float>> statistic_targets_;
  ExamplesByPart parts_;
};

/// How many features need interpolation. The later ones have whole positions in all examples.
std::size_t interpolated_features(const LookupExamples& examples) {
  std::vector<std::size_t> counts(ceil_div(examples.size(), examples_a_task));
  parallel_ranges(
      examples.size(), examples_a_task, HUGE_VAL, [&](std::size_t begin, std::size_t end) {
        std::size_t count = 0;
        for (std::size_t i = begin; i < end; ++i) {
          for (std::size_t feature = count; feature < examples.interpolated; ++feature) {
            const float position = examples.position(i, feature);
            if (position != static_cast<float>(static_cast<int>(position))) count = feature + 1;
          }
        }
        counts[begin / examples_a_task] = count;
      });
  return std::ranges::max(counts);
}

/// Gathers the features of the columns and of the crosses, and encodes the rows.
EncodedRows assembled(const TrainingRows& training, const FeatureFitter& fitter, Features features,
                      std::vector<ColumnFeatures> columns) {
  const std::size_t first_cross = columns.size();
  columns.resize(first_cross + features.crosses.size());
  parallel_for(features.crosses.size(), [&](std::size_t c) {
    columns[first_cross + c] = fitter.fit(features.crosses[c], c);
  });

  std::vector<FittedCurve> curves;
  for (ColumnFeatures& column : columns) {
    std::ranges::move(column.curves, std::back_inserter(curves));
    std::ranges::move(column.embeddings, std::back_inserter(features.embeddings));
    std::ranges::move(column.terms, std::back_inserter(features.terms));
  }
  // Curves that need no interpolation in training go last, where the kernels can skip it.
  std::ranges::stable_sort(curves, {}, &FittedCurve::on_knots);
  for (FittedCurve& fitted : curves) features.curves.push_back(std::move(fitted.curve));

  LookupExamples examples(features, training.cells, training.rows);
  const auto place_statistics = [&](std::size_t begin, std::size_t end) {
    for (std::size_t c = 0; c < curves.size(); ++c) {
      if (curves[c].by_example.empty()) continue;
      for (std::size_t i = begin; i < end; ++i) {
        examples.place(i, c, features.curves[c].position_of(curves[c].by_example[i]));
      }
    }
  };
  parallel_ranges(examples.size(), examples_a_task, HUGE_VAL, place_statistics);
  examples.interpolated = interpolated_features(examples);
  examples.targets = training.targets;
  examples.weights = training.weights;
  return {std::make_shared<const Features>(std::move(features)), std::move(examples),
          fitter.knots()};
}

}  // namespace

Knots usual_knots(std::size_t numeric_inputs) {
  const std::size_t shared = shared_knots / std::max<std::size_t>(numeric_inputs, 1);
  return {.numbers = std::clamp(shared, fewest_number_knots, most_number_knots),
          .times = trend_knots,
          .statistics = statistic_knots};
}

EncodedRows fit_features(const TrainingRows& training) {
  SparseInputs sparse = find_sparse_inputs(training.cells, training.rows);
  std::vector<std::size_t> inputs;
  std::size_t numeric_inputs = 0;
  for (std::size_t input = 0; input < sparse.is_sparse.size(); ++input) {
    if (sparse.is_sparse[input] && training.direction_of(input) == 0) continue;
    inputs.push_back(input);
    if (training.cells.inputs()[input].holds_numbers()) ++numeric_inputs;
  }
  const FeatureFitter fitter(training, usual_knots(numeric_inputs));
  std::vector<ColumnFeatures> columns(inputs.size());
  parallel_for(inputs.size(),
               [&](std::size_t c) { columns[c] = fitter.fit(inputs[c], std::nullopt); });

  std::vector<UsedLabels> crossed;
  for (std::size_t c = 0; c < inputs.size(); ++c) {
    const std::size_t used = columns[c].used_labels;
    if (used > most_plain_labels) crossed.push_back({inputs[c], used});
  }
  std::erase_if(sparse.terms,
                [&](const Term& term) { return training.direction_of(term.input) != 0; });
  Features features{.terms = std::move(sparse.terms),
                    .crosses = find_crosses(training.cells, training.rows, std::move(crossed))};
  return assembled(training, fitter, std::move(features), std::move(columns));
}

EncodedRows fit_features(const TrainingRows& training, const Design& design) {
  const SparseInputs sparse = find_sparse_inputs(training.cells, training.rows);
  Features features;
  for (const Term& term : sparse.terms) {
    if (design.columns[term.input] == ColumnUse::line) features.terms.push_back(term);
  }
  std::vector<std::size_t> inputs;
  for (std::size_t input = 0; input < design.columns.size(); ++input) {
    const bool is_sparse_line = sparse.is_sparse[input] && design.columns[input] == ColumnUse::line;
    if (!is_sparse_line) inputs.push_back(input);
  }
  const FeatureFitter fitter(training, design.knots);
  std::vector<ColumnFeatures> columns(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t c) {
    columns[c] = fitter.fit(inputs[c], design.columns[inputs[c]]);
  });

  features.crosses.resize(design.crosses.size());
  parallel_for(design.crosses.size(), [&](std::size_t c) {
    const auto [first, second] = design.crosses[c];
    features.crosses[c] = cross_of(training.cells, training.rows, first, second);
  });
  return assembled(training, fitter, std::move(features), std::move(columns));
}

}  // namespace lasius::detail
