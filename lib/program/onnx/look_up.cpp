// All features but plain labels become columns of one matrix, which a single product takes to the
// first layer. A curve has a column for each segment, which rises from 0 to 1 along it, and whose
// weights are the difference of the rows at its ends.
#include "program/onnx/look_up.hpp"

#include <array>
#include <map>
#include <numbers>
#include <numeric>

namespace lasius::detail {
namespace {

/// A number that runs along knots, whose rows follow each other from `first_row`.
struct Ramp {
  Tensor number;
  std::vector<double> knots;
  std::size_t first_row;
  bool has_gap_row;
};

class LookUpWriter {
 public:
  LookUpWriter(const LookUp& look_up, GraphWriter& graph, GraphInputs& inputs)
      : look_up_(look_up),
        graph_(graph),
        inputs_(inputs),
        biases_(look_up.biases.begin(), look_up.biases.end()) {}

  Tensor write() && {
    add_ramps();
    for (const auto& [embedding, first_row] : look_up_.values) add_values(embedding, first_row);
    if (!look_up_.terms.empty()) add_terms();
    if (!look_up_.lines.empty()) add_lines();
    for (const auto& [wave, first_row] : look_up_.waves) add_wave(wave, first_row);

    const Tensor biases = graph_.floats(std::vector<float>(biases_.begin(), biases_.end()));
    const Tensor sums = columns_.empty()
                            ? inputs_.zeros() + biases
                            : graph_.node("Gemm", {joined(columns_), matrix_of(weights_), biases});
    const std::optional<Tensor> picked = sum_of_plain_labels();
    return picked ? sums + *picked : sums;
  }

 private:
  [[nodiscard]] std::span<const float> rows(std::size_t first, std::size_t count = 1) const {
    return std::span(look_up_.table)
        .subspan(first * look_up_.shape.size(), count * look_up_.shape.size());
  }

  Tensor matrix_of(const std::vector<float>& weights) {
    const auto width = static_cast<std::int64_t>(look_up_.shape.size());
    return graph_.floats(weights, {std::ssize(weights) / width, width});
  }

  /// Gives the next column the weights of this row of the table.
  void weigh_by(std::size_t row) {
    weights_.insert(weights_.end(), rows(row).begin(), rows(row).end());
  }
  void weigh_by_difference(std::size_t row, std::size_t base_row) {
    for (std::size_t i = 0; i < look_up_.shape.size(); ++i)
      weights_.push_back(rows(row)[i] - rows(base_row)[i]);
  }

  void add_to_biases(std::size_t row) {
    for (std::size_t i = 0; i < biases_.size(); ++i) biases_[i] += rows(row)[i];
  }

  void add_columns(const Tensor& values) { columns_.push_back(cast(values, Element::real32)); }

  Tensor index_for(const LabelPositions& feature) {
    if (!feature.cross) return inputs_.label_index(feature.input);
    const auto [entry, is_new] = pair_indices_.try_emplace(*feature.cross);
    if (is_new) entry->second = inputs_.pair_index(look_up_.crosses[*feature.cross]);
    return entry->second;
  }

  std::vector<Ramp> all_ramps() {
    std::vector<Ramp> ramps;
    for (const auto& [curve, first_row] : look_up_.curves) {
      const Tensor number =
          curve.cycle ? inputs_.phase(curve.input, *curve.cycle) : inputs_.number(curve.input);
      ramps.push_back({number, curve.knots, first_row, /*has_gap_row=*/true});
    }
    for (const auto& [feature, first_row] : look_up_.labels) {
      if (!feature.interpolates) continue;
      const Tensor positions =
          graph_.doubles(std::vector<double>(feature.positions.begin(), feature.positions.end()));
      std::vector<double> knots(feature.rows);
      std::iota(knots.begin(), knots.end(), 0);
      ramps.push_back({graph_.node("Gather", {positions, index_for(feature)}), knots, first_row,
                       /*has_gap_row=*/false});
    }
    return ramps;
  }

  /// A gap stands at the first knot, and a column of its own moves it to its row.
  void add_ramps() {
    const std::vector<Ramp> ramps = all_ramps();
    if (ramps.empty()) return;
    std::vector<Tensor> numbers;
    std::vector<double> first_knots;
    for (const Ramp& ramp : ramps) {
      numbers.push_back(ramp.number);
      first_knots.push_back(ramp.knots.front());
      add_to_biases(ramp.first_row);
      weigh_by_difference(ramp.first_row + (ramp.has_gap_row ? ramp.knots.size() : 0),
                          ramp.first_row);
    }
    const Tensor all = joined(numbers);
    const Tensor known = is_known(all);
    add_columns(apply("Not", known));
    add_segments(ramps, where(known, all, graph_.doubles(first_knots)) * 0.5);
  }

  /// It works on halves of the numbers, whose differences cannot overflow.
  void add_segments(std::span<const Ramp> ramps, const Tensor& halves) {
    Integers ramp_of_segment;
    std::vector<double> starts;
    std::vector<double> lengths;
    for (std::size_t r = 0; r < ramps.size(); ++r) {
      const std::vector<double>& knots = ramps[r].knots;
      for (std::size_t k = 1; k < knots.size(); ++k) {
        ramp_of_segment.push_back(static_cast<std::int64_t>(r));
        starts.push_back(knots[k - 1] / 2);
        lengths.push_back(knots[k] / 2 - knots[k - 1] / 2);
        weigh_by_difference(ramps[r].first_row + k, ramps[r].first_row + k - 1);
      }
    }
    if (starts.empty()) return;
    const Tensor along = graph_.node("Gather", {halves, graph_.integers(ramp_of_segment)},
                                     {{"axis", std::int64_t{1}}});
    const Tensor rises = along - graph_.doubles(starts);
    add_columns(clipped(rises / graph_.doubles(lengths), 0, 1));
  }

  void add_values(const Embedding& feature, std::size_t first_row) {
    const std::vector<double>& values = feature.numbers;
    add_to_biases(first_row);
    for (std::size_t k = 1; k <= values.size(); ++k) weigh_by_difference(first_row + k, first_row);
    add_columns(graph_.node("Equal", {inputs_.number(feature.input), graph_.doubles(values)}));
  }

  /// A list with a number for each feature.
  template <class Feature, class Field>
  Tensor each_of(const std::vector<Placed<Feature>>& features, Field field) {
    std::vector<double> values;
    values.reserve(features.size());
    for (const auto& placed : features) values.push_back(field(placed.feature));
    return graph_.doubles(values);
  }

  /// The numbers of features that have one row each, with `fills` for gaps.
  template <class Feature>
  Tensor filled_numbers(const std::vector<Placed<Feature>>& features, const Tensor& fills) {
    std::vector<Tensor> numbers;
    for (const auto& [feature, row] : features) {
      numbers.push_back(inputs_.number(feature.input));
      weigh_by(row);
    }
    const Tensor all = joined(numbers);
    return where(is_known(all), all, fills);
  }

  void add_terms() {
    const std::vector<Placed<Term>>& terms = look_up_.terms;
    const Tensor centres = each_of(terms, [](const Term& f) { return f.centre; });
    const Tensor factors = each_of(terms, [](const Term& f) { return f.factor; });
    const Tensor powers = each_of(terms, [](const Term& f) { return f.power; });
    const Tensor distances = (filled_numbers(terms, centres) - centres) * factors;
    const Tensor sizes = graph_.node("Pow", {apply("Abs", distances), powers});
    const Tensor ratios = clipped(sizes * apply("Sign", distances) / smooth_clip_limit,
                                  -saturated_ratio, saturated_ratio);
    const Tensor lengths = apply("Sqrt", ratios * ratios + 1);
    add_columns(ratios * smooth_clip_limit / lengths);
  }

  void add_lines() {
    const std::vector<Placed<Line>>& lines = look_up_.lines;
    const Tensor fills = each_of(lines, [](const Line& f) { return f.fill; });
    const Tensor lowest = each_of(lines, [](const Line& f) { return f.scale.lowest; });
    const Tensor highest = each_of(lines, [](const Line& f) { return f.scale.highest; });
    const Tensor offsets = each_of(lines, [](const Line& f) { return f.scale.offset; });
    const Tensor factors = each_of(lines, [](const Line& f) { return f.scale.factor; });
    const Tensor raised = graph_.node("Max", {filled_numbers(lines, fills), lowest});
    const Tensor held = graph_.node("Min", {raised, highest});
    add_columns(clipped((held - offsets) * factors, -Line::largest_value, Line::largest_value));
  }

  /// A cosine is a sine that is a quarter turn ahead.
  void add_wave(const Wave& feature, std::size_t first_row) {
    const Tensor phase = inputs_.phase(feature.input, feature.cycle);
    const Tensor angles = (phase + graph_.doubles(std::array{0.0, 0.25})) * (2 * std::numbers::pi);
    const Tensor waves = apply("Sin", angles);
    add_columns(where(is_known(angles), waves, graph_.scalar(0)));
    weigh_by(first_row);
    weigh_by(first_row + 1);
  }

  std::optional<Tensor> sum_of_plain_labels() {
    std::vector<float> table;
    std::vector<Tensor> picks;
    for (const auto& [feature, first_row] : look_up_.labels) {
      if (feature.interpolates) continue;
      const auto first = static_cast<std::int64_t>(table.size() / look_up_.shape.size());
      Integers row_of_label;
      for (const float position : feature.positions)
        row_of_label.push_back(first + static_cast<std::int64_t>(position));
      const Tensor index = index_for(feature);
      picks.push_back(graph_.node("Gather", {graph_.integers(row_of_label), index}));
      const std::span<const float> own = rows(first_row, feature.rows);
      table.insert(table.end(), own.begin(), own.end());
    }
    if (picks.empty()) return std::nullopt;
    return summed(graph_.node("Gather", {matrix_of(table), joined(picks)}), 1);
  }

  const LookUp& look_up_;
  GraphWriter& graph_;
  GraphInputs& inputs_;
  std::vector<double> biases_;
  std::vector<Tensor> columns_;
  std::vector<float> weights_;  ///< A row for each column.
  std::map<std::size_t, Tensor> pair_indices_;
};

}  // namespace

Tensor sums_of(const LookUp& look_up, GraphWriter& graph, GraphInputs& inputs) {
  return LookUpWriter(look_up, graph, inputs).write();
}

}  // namespace lasius::detail
