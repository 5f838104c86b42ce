#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/kernels.hpp"

// The kernels' view of a look-up network, under the rules of kernels.hpp. Here vector lanes run
// across units, because each row of a batch picks other rows of the table.
namespace lasius::detail {

enum class RowUnit : std::uint8_t { hard_swish, relu, tanh, logistic };

/// A hidden layer. Its weights are a row of `width` for each input, and then one for the biases.
/// The first layer has no inputs, and adds rows of the table to its biases.
struct RowLayer {
  std::size_t inputs;
  std::size_t units;
  std::size_t width;           ///< The units, padded to a multiple of `widest_lanes`.
  std::size_t offset;          ///< Of its weights.
  std::size_t transposed;      ///< The offset of its part of `LookupPass::transposed`.
  std::size_t scratch_column;  ///< The floats a row that come before its part of the scratch.
};

/// The weights begin with the table, and end with a row for each output and the outputs' biases.
struct LookupTopology {
  std::size_t features;
  const std::int32_t* first_rows;  ///< Of each feature in the table, and padded with 0.
  const RowLayer* layers;
  std::size_t depth;
  RowUnit unit;
  std::size_t outputs;
  std::size_t output_offset;
  std::size_t output_column;  ///< Where the outputs' part of the scratch begins.
  Head head;
};

/// Encoded rows. These arrays may have any alignment.
struct LookupRows {
  /// Row after row, where each feature falls among its table rows: 2.25 is a quarter of the way
  /// from its third to its fourth. The array is followed by `widest_lanes` numbers.
  const std::uint16_t* positions;
  const float* units;        ///< In which each feature's positions count. Padded with 0.
  std::size_t interpolated;  ///< The features after this many have whole positions only.
  /// The sparse terms of each row, which add a multiple of a table row. Null if there are none.
  const std::size_t* term_starts;
  const std::uint32_t* term_rows;
  const float* term_values;
  const float* targets;  ///< The class's index, or the value.
  const float* weights;  ///< In the loss.
};

/// Some rows, and what a pass leaves of them for the step that follows.
struct MiniBatch {
  const std::uint32_t* rows;  ///< Any alignment.
  std::size_t size;
  std::size_t capacity;  ///< The rows that the arrays have room for, a multiple of `widest_lanes`.
  std::int32_t* cells;  ///< Row after row, the table row of each feature, padded like `first_rows`.
  float* fractions;     ///< In the layout of `cells`, the share of the next table row.
  /// For each layer its outputs and then its deltas, row after row. Then a column for each of the
  /// network's outputs, one for each output's delta, the targets, and the weights.
  float* scratch;
};

/// The rows from `begin`, a multiple of `widest_lanes`, up to `end` go through the network.
struct LookupPass {
  LookupTopology topology{};
  LookupRows examples{};
  MiniBatch batch{};
  std::size_t begin = 0;
  std::size_t end = 0;
  const float* weights = nullptr;
  /// The hidden layers' weights with a row for each unit. Null skips back-propagation.
  const float* transposed = nullptr;
  float dropout = 0;  ///< The chance that a hidden unit gives 0 for a row. The others give more.
  std::uint64_t dropout_key = 0;
};

/// A step's scratch has room to list this many of the batch's rows beside each knot of a curve.
inline constexpr std::size_t grouped_rows = 255;

/// Weights that one task updates.
struct WeightBlock {
  enum class Kind : std::uint8_t {
    curve,   ///< The feature `index`: its knots are the rows `begin` to `end`, and its gap follows.
    labels,  ///< The feature `index`.
    terms,   ///< The table's rows `begin` to `end`, which sparse terms use.
    inputs,  ///< The rows `begin` to `end` of the layer `index`.
    biases,  ///< Those of the layer `index`.
    outputs,  ///< The rows `begin` to `end` of the output layer, and their biases.
  };

  Kind kind;
  std::size_t index;
  std::size_t begin;
  std::size_t end;
  float rate;   ///< A factor on the step's learning rate.
  float decay;  ///< A factor on the step's weight decay.
};

/// What AdamW knows of each of the table's rows. The arrays may have any alignment.
struct TableGuide {
  const float* rates;  ///< Factors on the step's rate. A knot's is for the increment above it.
  const float* lines;  ///< For a knot, its standardised value.
  const float* upper_shares;  ///< For a knot, the share of the training rows that lie above it.
};

/// One step of AdamW on a batch whose pass has been made.
struct LookupStep {
  LookupTopology topology;
  LookupRows examples;
  MiniBatch batch;
  TableGuide guide;
  float* weights;
  float* transposed;
  float* means;    ///< Of the gradient, in the layout of the weights.
  float* squares;  ///< The means of its squares.
  /// In the layout of the table, and all 0 between steps, like `touched` with its byte for a row.
  float* table_gradient;
  std::uint8_t* touched;
  float rate;         ///< With Adam's corrections for the bias of both means.
  float shrinkage;    ///< The share of each weight that decay takes.
  float mean_gain;    ///< 1 - beta1
  float square_gain;  ///< 1 - beta2
};

}  // namespace lasius::detail
