// Permutation importance (Breiman, 2001) and partial dependence (Friedman, 2001).
#include "lasius/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "data/known_target.hpp"
#include "data/splits.hpp"
#include "evaluation/summary.hpp"
#include "metrics/measure.hpp"
#include "model/prediction.hpp"
#include "program/column_swap.hpp"

namespace lasius {
namespace detail {
namespace {

constexpr std::size_t most_explained_inputs = 2'000;
constexpr std::size_t most_effect_values = 20;

std::size_t usual_sample_rows(std::size_t inputs) {
  constexpr std::size_t rows_times_inputs = 200'000;
  constexpr std::size_t fewest = 100;
  constexpr std::size_t most = 10'000;
  return std::clamp(rows_times_inputs / inputs, fewest, most);
}

/// In random order.
std::vector<std::size_t> sample_rows(const Dataset& data, std::size_t most, std::uint64_t seed) {
  std::vector<std::size_t> rows = rows_with_weight(data, all_rows(data));
  Random(stream_key(seed)).shuffle(rows);
  rows.resize(std::min(rows.size(), most));
  return rows;
}

double error_of(std::vector<double> outputs, const ReadyModel& parts, const Dataset& data,
                Rows rows) {
  return main_error(data, rows, padded_outputs(std::move(outputs), data, parts.schema.target));
}

/// Ends an explanation from within its loops.
struct ExplanationCancelled {};

/// A model on a sample of rows, in which one input's cells can be changed.
class Probe {
 public:
  Probe(const ReadyModel& parts, const Dataset& data, const SwapBase& base, std::size_t input,
        std::stop_token cancel)
      : parts_(parts),
        data_(data),
        source_(base.cells),
        rows_(base.rows),
        input_(input),
        swap_(base, input),
        cancel_(std::move(cancel)) {}

  [[nodiscard]] double error_when_shuffled(Random random) const {
    std::vector<std::size_t> donors(rows_.begin(), rows_.end());
    random.shuffle(donors);
    return error_of(outputs_with({.donors = donors}, rows_.size()), parts_, data_, rows_);
  }

  /// The input's values at which its partial dependence is shown.
  [[nodiscard]] std::vector<double> usual_values() const {
    const bool holds_numbers = parts_.schema.inputs[input_].holds_numbers();
    return holds_numbers ? quantiles() : commonest_labels();
  }

  /// The mean outputs of the first rows, if all of them had this value.
  [[nodiscard]] std::vector<double> mean_outputs_at(double value) const {
    constexpr std::size_t fewest_rows = 100;
    constexpr std::size_t rows_for_one = 10;
    const std::size_t count =
        std::min(rows_.size(), std::max(fewest_rows, rows_.size() / rows_for_one));
    std::vector<double> outputs = outputs_with({.value = value}, count);
    const std::size_t width = parts_.outputs.count;
    if (width > 1) outputs = probabilities_of(std::move(outputs), width);

    const RowWeights weights(data_);
    const double total = total_weight(weights, rows_.first(count));
    std::vector<double> means(width);
    for (std::size_t cell = 0; cell < outputs.size(); ++cell) {
      means[cell % width] += weights[rows_[cell / width]] / total * outputs[cell];
    }
    return means;
  }

 private:
  [[nodiscard]] std::vector<double> outputs_with(const ColumnSwap::Cells& cells,
                                                 std::size_t count) const {
    std::vector<double> outputs = swap_.outputs(cells, count, cancel_);
    if (cancel_.stop_requested()) throw ExplanationCancelled();
    return outputs;
  }

  [[nodiscard]] std::vector<double> quantiles() const {
    std::vector<WeightedValue> known = source_.known_values(input_, rows_, RowWeights(data_));
    std::erase_if(
        known, [](const WeightedValue& entry) { return std::abs(entry.value) >= greatest_number; });
    sort_by_value(known);
    std::set<double> values;
    for (const WeightedValue& entry : known) {
      if (values.size() <= most_effect_values) values.insert(entry.value);
    }
    if (values.size() > most_effect_values) {
      values.clear();
      for (std::size_t k = 0; k < most_effect_values; ++k) {
        values.insert(quantile_of(known, (static_cast<double>(k) + 0.5) / most_effect_values));
      }
    }
    return {values.begin(), values.end()};
  }

  [[nodiscard]] std::vector<double> commonest_labels() const {
    const std::vector<std::size_t> counts = source_.label_counts(input_, rows_);
    std::vector<double> labels;
    for (std::size_t label = 0; label < counts.size(); ++label) {
      if (counts[label] > 0) labels.push_back(static_cast<double>(label));
    }
    std::ranges::stable_sort(labels, std::greater{},
                             [&](double label) { return counts[label_index(label)]; });
    labels.resize(std::min(labels.size(), most_effect_values));
    return labels;
  }

  const ReadyModel& parts_;
  const Dataset& data_;
  const InputCells& source_;
  Rows rows_;
  std::size_t input_;
  ColumnSwap swap_;
  std::stop_token cancel_;
};

ColumnEffect effect_of(const Probe& probe, std::size_t input, double error,
                       const ExplainOptions& options) {
  std::vector<double> rises;
  for (std::size_t repeat = 0; repeat < options.repeats; ++repeat) {
    const Random random(stream_key(options.seed, input, repeat));
    rises.push_back(probe.error_when_shuffled(random) - error);
  }
  const Statistic rise = summarise(rises);
  ColumnEffect column{.input = input,
                      .importance = rise.mean,
                      .spread = rise.stddev,
                      .values = probe.usual_values()};
  for (const double value : column.values) column.effects.push_back(probe.mean_outputs_at(value));
  return column;
}

void check_explain_options(const Model& model, const ExplainOptions& options) {
  constexpr std::size_t most_repeats = 1'000;
  require(options.repeats >= 2 && options.repeats <= most_repeats, "repeats", options.repeats,
          "from 2 to 1,000");
  require(options.rows.value_or(2) >= 2, "rows", options.rows.value_or(2), "at least 2");
  if (model.inputs().size() > most_explained_inputs) {
    fail("the model has {} inputs, which is past the limit of 2,000 for an explanation",
         model.inputs().size());
  }
}

}  // namespace
}  // namespace detail

Explanation explain(const Model& model, const Dataset& data, const ExplainOptions& options) {
  detail::check_explain_options(model, options);
  const detail::ReadyModel& parts = detail::ReadyModel::of(model);
  const Dataset table = detail::with_known_classes(data, model.target());
  const std::size_t inputs = model.inputs().size();
  const std::vector<std::size_t> rows = detail::sample_rows(
      table, options.rows.value_or(detail::usual_sample_rows(inputs)), options.seed);

  Explanation explanation{.rows = rows.size(), .columns = std::vector<ColumnEffect>(inputs)};
  const auto measure = [&] {
    const detail::InputCells cells(parts.schema.inputs, table);
    parts.check_exposures(cells, rows);
    const detail::StepwiseProgram program(parts.lowered(), parts.schema.inputs);
    const std::size_t row_bytes = program.packed.most_units * sizeof(double);
    detail::require_memory(
        static_cast<double>(rows.size() * row_bytes * (detail::worker_count() + 1)),
        "the sample of rows");
    const detail::SwapBase base(program, cells, rows);
    explanation.error = detail::error_of(parts.runner.outputs(cells, rows), parts, table, rows);
    detail::parallel_for(inputs, [&](std::size_t input) {
      explanation.columns[input].input = input;
      if (model.inputs()[input].unused) return;
      const detail::Probe probe(parts, table, base, input, options.cancel);
      explanation.columns[input] = detail::effect_of(probe, input, explanation.error, options);
    });
  };
  try {
    detail::Workers(options.threads).run(measure);
  } catch (const detail::ExplanationCancelled&) {
    Explanation cancelled{.error = NAN};
    cancelled.notices.push_back({.code = "interrupted", .text = "the explanation was interrupted"});
    return cancelled;
  }
  std::ranges::stable_sort(explanation.columns, std::greater{}, &ColumnEffect::importance);

  if (rows.size() == 1) {
    explanation.notices.push_back(
        {.code = "one-row", .text = "the table has one row, so shuffling changes nothing"});
  }
  detail::CellTally tally;
  parts.count_replaced({model.inputs(), table}, rows, tally);
  for (Notice& notice : tally.notices(model.inputs()))
    explanation.notices.push_back(std::move(notice));
  for (Notice& notice : detail::unknown_class_notices(table, model.target()))
    explanation.notices.push_back(std::move(notice));
  return explanation;
}

std::vector<double> importances(const Model& model, std::size_t threads) {
  const auto sampler = detail::shapley_sampler(detail::ReadyModel::of(model), std::nullopt);
  std::vector<double> sizes;
  detail::Workers(threads).run([&] { sizes = sampler->mean_sizes(); });
  const double total = std::reduce(sizes.begin(), sizes.end());
  for (double& size : sizes) size = total > 0 ? size / total : 0;
  return sizes;
}

}  // namespace lasius
