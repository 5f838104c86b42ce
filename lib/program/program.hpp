#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "program/features.hpp"
#include "program/forest.hpp"
#include "program/quantiles.hpp"
#include "simd/lookup_kernels.hpp"

// A model as a list of operations on one row. The runner, the C header and the ONNX graph each
// carry out that list. Operations act on two arrays: the `units` of some networks of one shape,
// which are floats, and the model's `outputs`, which are doubles and begin at 0.
namespace lasius::detail {

/// A feature whose rows of the table begin at `first_row`.
template <class Feature>
struct Placed {
  Feature feature;
  std::size_t first_row;
};

/// A number adds its scaled value times one row. A gap takes the fill.
struct Line {
  /// Far outside the training range, the value is held here, so that predictions stay finite.
  static constexpr double largest_value = 1e6;

  std::size_t input;
  Scale scale;
  double fill;
};

inline float scaled(double value, const Scale& scale) {
  return static_cast<float>(
      std::clamp(scale.apply(value), -Line::largest_value, Line::largest_value));
}

/// A time adds the sine and the cosine of its phase times two rows. A gap adds nothing.
struct Wave {
  std::size_t input;
  Cycle cycle;
};

/// A label, or a pair of them, has a position among some rows: 2.25 is a quarter of the way from
/// the third to the fourth.
struct LabelPositions {
  std::size_t input;
  std::optional<std::size_t> cross;  ///< If set, the labels are the pairs of this cross.
  std::vector<float> positions;      ///< Of each label, and then of a gap or an unknown pair.
  std::size_t rows;
  bool interpolates;  ///< If not, all positions are whole.
};

/// The shape of the `units` array.
struct UnitShape {
  std::size_t networks = 0;
  std::size_t units = 0;  ///< In each network.

  [[nodiscard]] std::size_t size() const { return networks * units; }
};

/// units = biases + the multiples of the table's rows that the features pick.
struct LookUp {
  UnitShape shape{};
  std::vector<float> table{};   ///< By row, network and unit.
  std::vector<float> biases{};  ///< By network and unit.

  std::vector<Placed<Curve>> curves{};      ///< Of numbers and of phases.
  std::vector<Placed<Embedding>> values{};  ///< Of numbers that act as labels.
  std::vector<Placed<Term>> terms{};
  std::vector<Placed<Line>> lines{};
  std::vector<Placed<Wave>> waves{};
  std::vector<Cross> crosses{};
  std::vector<Placed<LabelPositions>> labels{};
};

/// Each network's units = its biases + its units times its weights.
struct Multiply {
  std::size_t inputs = 0;  ///< The units of each network before.
  UnitShape shape{};
  std::vector<float> weights{};  ///< By network, input and unit.
  std::vector<float> biases{};   ///< By network and unit.
};

struct Activate {
  /// The logistic unit takes no net input beyond this.
  static constexpr double logistic_reach = 40;

  UnitShape shape;
  RowUnit unit;
};

/// The softmax of each network's units.
struct Softmax {
  UnitShape shape;
};

/// outputs += each network's units times its share.
struct Vote {
  std::vector<double> shares;
};

/// output = factor output + constant, with a pair for each output.
struct Rescale {
  std::vector<double> factors;
  std::vector<double> constants;
};

/// output = exp(output) - shift, and at least 0.
struct Exponentiate {
  /// The logarithm of the largest output, which a float still holds.
  static constexpr double largest_logarithm = 80;

  double shift;

  [[nodiscard]] double of(double output) const {
    return std::max(std::exp(std::min(output, largest_logarithm)) - shift, 0.0);
  }
};

/// Scales the outputs to sum to 1.
struct Normalise {};

/// Gives the one output the rise of the trends, as `with_rise` does.
struct FollowTrends {
  std::vector<Trend> trends;
  bool are_shares;
};

/// Multiplies the one output by a number of the row.
struct Expose {
  std::size_t input;
};

using Operation = std::variant<LookUp, Forest, Multiply, Activate, Softmax, Vote, Rescale,
                               Exponentiate, Normalise, FollowTrends, Expose, Quantiles>;

struct Program {
  std::size_t outputs = 0;
  std::vector<Operation> operations{};  ///< Quantiles can only be the last.

  /// The outputs and the quantiles.
  [[nodiscard]] std::size_t results() const {
    const auto* last = operations.empty() ? nullptr : std::get_if<Quantiles>(&operations.back());
    return outputs + (last != nullptr ? last->count() : 0);
  }
};

/// The program of one target.
struct TargetProgram {
  Program program;
  const Column& target;
  std::string suffix;  ///< Of its outputs' names. Empty if it is the only one.
};

/// What is exported.
struct Shipment {
  std::span<const Column> inputs;
  std::vector<TargetProgram> targets{};
  std::vector<std::string> output_names{};
  bool needs_doubles = false;  ///< Whether a float would lose the predictions.
};

/// A LookUp with these features, and as yet no shape, table or biases.
LookUp look_up_of(const Features& features);

/// For each of this many inputs, whether some operation reads it.
std::vector<bool> inputs_read_by(const Program& program, std::size_t inputs);

/// Each input's place among those of numbers, or among those of labels.
std::vector<std::size_t> slots_of(std::span<const Column> inputs);

}  // namespace lasius::detail
