// The Gauss-Newton matrix of a network, for Levenberg-Marquardt (Hagan and Menhaj, 1994). Each
// output is propagated back on its own, which gives its rows of the Jacobian J.
#include "learners/dense/gauss_newton.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "simd/dispatch.hpp"
#include "simd/flush_denormals.hpp"

namespace lasius::detail {
namespace {

using Eigen::ArrayXXf;
using Eigen::Index;
using Eigen::MatrixXf;

/// Replaces net inputs by outputs, and returns the slopes.
ArrayXXf activate(Unit unit, MatrixXf& values) {
  auto y = values.array();
  switch (unit) {
    case Unit::relu: y = y.max(0.F); return (y > 0).cast<float>();
    case Unit::tanh: y = y.tanh(); return 1 - y.square();
    case Unit::logistic: y = y.logistic(); return y * (1 - y);
    case Unit::identity: break;
  }
  return ArrayXXf::Ones(values.rows(), values.cols());
}

/// A layer after the forward pass.
struct ActiveLayer {
  Eigen::Map<const MatrixXf> weights;  ///< A column for each unit.
  MatrixXf inputs;                     ///< With a last column of ones.
  ArrayXXf slopes;
};

std::vector<ActiveLayer> forward_pass(const Network& network, const RowBlock& block,
                                      const float* weights) {
  const auto rows = static_cast<Index>(block.rows);
  const Eigen::Map<const MatrixXf> columns(block.inputs, static_cast<Index>(block.stride),
                                           static_cast<Index>(network.inputs()));
  MatrixXf values = columns.topRows(rows);
  std::vector<ActiveLayer> active;
  for (const Layer& layer : network.layers()) {
    MatrixXf inputs(rows, values.cols() + 1);
    inputs << values, MatrixXf::Ones(rows, 1);
    const Eigen::Map<const MatrixXf> own(weights + layer.offset, inputs.cols(),
                                         static_cast<Index>(layer.units));
    values = inputs * own;
    active.push_back({own, std::move(inputs), activate(layer.activation, values)});
  }
  return active;
}

/// The lower triangle of J'J, as strips of rows that each end just past the diagonal.
class Strips {
 public:
  explicit Strips(std::size_t size) {
    for (std::size_t first = 0; first < size; first += height) {
      const std::size_t end = std::min(first + height, size);
      strips_.emplace_back(Strip::Zero(static_cast<Index>(end - first), static_cast<Index>(end)));
    }
  }

  /// `jacobian` has a column for each weight, and they are `stride` apart.
  void add(const float* jacobian, std::size_t rows, std::size_t stride) {
    for (Strip& strip : strips_) {
      kernels().correlate({.deltas = jacobian + (strip.cols() - strip.rows()) * stride,
                           .units = static_cast<std::size_t>(strip.rows()),
                           .in = jacobian,
                           .terms = static_cast<std::size_t>(strip.cols()),
                           .rows = rows,
                           .stride = stride,
                           .gradient = strip.data()});
    }
  }

  void add_to(Eigen::MatrixXd& matrix) const {
    for (const Strip& strip : strips_)
      matrix.block(strip.cols() - strip.rows(), 0, strip.rows(), strip.cols()) +=
          strip.cast<double>();
  }

 private:
  using Strip = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  static constexpr std::size_t height = 16;

  std::vector<Strip> strips_;
};

void add_block(const Network& network, const RowBlock& block, const float* weights, Strips& sum) {
  const FlushDenormals flush;
  const std::vector<ActiveLayer> active = forward_pass(network, block, weights);
  const auto rows = static_cast<Index>(block.rows);
  const auto outputs = static_cast<Index>(network.outputs());
  AlignedVector<float> cells(block.stride * network.weight_count());
  auto jacobian = MatrixXf::Map(cells.data(), rows, static_cast<Index>(network.weight_count()),
                                Eigen::OuterStride(static_cast<Index>(block.stride)));
  for (Index output = 0; output < outputs; ++output) {
    MatrixXf deltas = MatrixXf::Zero(rows, outputs);
    deltas.col(output) = Eigen::Map<const Eigen::VectorXf>(block.weights, rows).cwiseSqrt();
    for (std::size_t depth = active.size(); depth-- > 0;) {
      const Layer& layer = network.layers()[depth];
      const MatrixXf& inputs = active[depth].inputs;
      deltas.array() *= active[depth].slopes;
      for (std::size_t unit = 0; unit < layer.units; ++unit) {
        const auto first = static_cast<Index>(weight_index(layer, unit, 0));
        const auto delta = deltas.col(static_cast<Index>(unit));
        jacobian.middleCols(first, inputs.cols()) = delta.asDiagonal() * inputs;
      }
      deltas = deltas * active[depth].weights.topRows(inputs.cols() - 1).transpose();
    }
    sum.add(cells.data(), block.rows, block.stride);
  }
}

}  // namespace

void gauss_newton(const Network& network, const RowBlocks& rows, std::span<const float> weights,
                  Eigen::MatrixXd& matrix) {
  const Index size = std::ssize(weights);
  constexpr std::size_t most_sums = 8;  // each task has a whole matrix of its own
  std::vector<Strips> sums(std::min(rows.size(), most_sums), Strips(weights.size()));
  parallel_for(sums.size(), [&](std::size_t shard) {
    for (std::size_t block = shard; block < rows.size(); block += sums.size()) {
      add_block(network, rows[block], weights.data(), sums[shard]);
    }
  });
  matrix.setZero(size, size);
  for (const Strips& sum : sums) sum.add_to(matrix);
}

}  // namespace lasius::detail
