#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "mlp/model/model_parts.hpp"

// One form for dense and look-up networks, which the predictor and both exports work from. Each
// feature of a row adds multiples of a table's rows to the first layer, and dense layers follow.
// A `slot` is a column's place among those of numbers, or among those of labels.
namespace lasius::detail {

/// It interpolates between the rows at the knots, and a gap has the row after them.
struct CurveFeature {
  std::size_t slot;
  Curve curve;
  std::size_t first_row;
};

/// Some numbers have a row each, after one for all the others.
struct ValueFeature {
  std::size_t slot;
  Embedding embedding;
  std::size_t first_row;
};

struct TermFeature {
  std::size_t slot;
  Term term;
  std::size_t row;
};

/// A dense network's number: it adds its scaled value times the row.
struct LineFeature {
  std::size_t slot;
  Scale scale;
  double fill;
  std::size_t row;
};

/// A dense network's cycle: it adds its sine and cosine times two rows, and a gap adds nothing.
struct WaveFeature {
  std::size_t slot;
  Cycle cycle;
  std::size_t first_row;
};

/// Two columns of labels as one, with codes as in Cross.
struct LabelPairs {
  std::size_t first_slot;
  std::size_t second_slot;
  std::vector<std::uint64_t> codes;
};

/// A label, or a pair of them, has a position among some rows: 2.25 is a quarter of the way from
/// the third to the fourth.
struct LabelFeature {
  std::size_t slot;
  std::optional<std::size_t> pairs;  ///< If set, an index into the bank's, in place of the slot.
  std::vector<float> positions;      ///< Of each label, and then of a gap or an unknown one.
  std::size_t first_row;
  std::size_t rows;
  bool interpolates;  ///< If not, all positions are whole.
};

/// A layer of each of a bank's networks.
struct FlatLayer {
  std::size_t inputs = 0;  ///< For the first layer, the rows of the table.
  std::size_t units = 0;
  /// By network, input and unit. The table is by row, network and unit.
  std::vector<float> weights{};
  std::vector<float> biases{};  ///< By network and unit.
};

/// Networks of one shape that share their features.
struct Bank {
  std::vector<CurveFeature> curves{};
  std::vector<ValueFeature> values{};
  std::vector<TermFeature> terms{};
  std::vector<LineFeature> lines{};
  std::vector<WaveFeature> waves{};
  std::vector<LabelPairs> pairs{};
  std::vector<LabelFeature> labels{};

  std::vector<FlatLayer> layers{};  ///< The last one gives the outputs.
  RowUnit unit = RowUnit::relu;     ///< Of the other layers.
  Head head = Head::linear_squared;
  std::vector<double> shares{};  ///< Of each network in the model's mean.

  [[nodiscard]] std::size_t networks() const { return shares.size(); }
  /// Of a row of the table.
  [[nodiscard]] std::size_t width() const { return networks() * layers.front().units; }
};

/// A number that is a gap in one column.
struct GapCode {
  std::size_t slot;
  double code;
};

/// The mean output of a number is decoded. The outputs are then adjusted, and those of classes are
/// scaled to sum to 1.
struct FlatModel {
  std::vector<Column> numbers{};  ///< By slot, like the next.
  std::vector<Column> labels{};
  Column target{};
  TargetScale target_scale{};
  std::vector<Bank> banks{};
  Adjustment adjustment{};  ///< Its trends all have a slope, and their inputs are slots.
  std::vector<GapCode> gap_codes{};

  [[nodiscard]] std::size_t outputs() const { return output_count(target); }
  /// Whether a float would lose its predictions, by their size or by their small differences.
  [[nodiscard]] bool needs_doubles() const;
  [[nodiscard]] bool predicts_classes() const { return target.type != ColumnType::numeric; }
};

FlatModel flattened(const ModelParts& parts);

/// The kernels' logistic unit takes no net input beyond this.
inline constexpr double logistic_reach = 40;

}  // namespace lasius::detail
