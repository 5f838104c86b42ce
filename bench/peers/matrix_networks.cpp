// A network with one hidden layer as five matrix products, and Eigen's arrays for all between them.
#include <Eigen/Core>
#include <memory>

#include "core/aligned.hpp"
#include "peers/network_peers.hpp"

namespace lasius::bench {
namespace {

using Eigen::Index;
using Cells = detail::AlignedVector<float>;

float& cell(const Matrix& matrix, Index row, Index column) {
  return matrix
      .data[matrix.is_by_row ? row * matrix.stride + column : column * matrix.stride + row];
}

/// All cells of a matrix without gaps.
auto array_of(const Matrix& matrix) {
  return Eigen::ArrayXf::Map(matrix.data, matrix.rows * matrix.columns);
}

Matrix left_columns(Matrix matrix, Index count) {
  matrix.columns = count;
  return matrix;
}

/// A column of ones after the inputs, and one after the hidden units, carry the biases.
class MatrixNetwork {
 public:
  MatrixNetwork(const test::RandomProblem& problem, MatrixLibrary library, Arrangement arrangement)
      : library_(std::move(library)),
        is_by_row_(arrangement.is_by_row),
        in_(static_cast<Index>(problem.width()) + 1),
        hidden_(static_cast<Index>(problem.network.widths()[1])),
        out_(static_cast<Index>(problem.network.widths()[2])),
        share_(static_cast<float>(problem.shares.front())),
        weights_(problem.weights.size()),
        gradient_(weights_.size()) {
    const double* weight = problem.weights.data();
    for (const Matrix& layer : {lower_layer(weights_), upper_layer(weights_)}) {
      for (Index unit = 0; unit < layer.columns; ++unit) {
        for (Index input = 0; input < layer.rows; ++input)
          cell(layer, input, unit) = static_cast<float>(*weight++);
      }
    }
    const std::size_t rows = problem.targets.size();
    const std::size_t block_rows = std::min(arrangement.block_rows, rows);
    for (Cells* cells : {&activations_, &hidden_deltas_}) cells->resize(block_rows * (hidden_ + 1));
    for (Cells* cells : {&outputs_, &deltas_}) cells->resize(block_rows * out_);
    for (std::size_t first = 0; first < rows; first += block_rows) {
      add_block(problem, first, static_cast<Index>(std::min(block_rows, rows - first)));
    }
  }

  [[nodiscard]] bool is_ready() const { return is_ready_; }

  double loss(std::span<float> gradient) {
    if (!gradient.empty()) std::ranges::fill(gradient_, 0.F);
    double squares = 0;
    for (const Block& block : blocks_) {
      squares += forward(block);
      if (!gradient.empty()) backward(block);
    }
    std::copy_n(gradient_.begin(), gradient.size(), gradient.begin());
    return squares * share_ / 2;
  }

 private:
  struct Block {
    Matrix hidden;  ///< With the ones.
    Matrix hidden_deltas;
    Matrix outputs;
    Matrix deltas;
    Matrix targets;
    std::function<void()> feed_hidden{};
    std::function<void()> feed_outputs{};
    std::function<void()> propagate_back{};
    std::function<void()> add_upper_gradient{};
    std::function<void()> add_lower_gradient{};
  };

  [[nodiscard]] Matrix matrix(float* data, Index rows, Index columns) const {
    return {data, rows, columns, is_by_row_ ? columns : rows, is_by_row_};
  }
  Matrix lower_layer(Cells& cells) const { return matrix(cells.data(), in_, hidden_); }
  Matrix upper_layer(Cells& cells) const {
    return matrix(cells.data() + in_ * hidden_, hidden_ + 1, out_);
  }
  Matrix new_constant(Index rows, Index columns, float value) {
    Matrix constant = matrix(constants_.emplace_back(rows * columns, value).data(), rows, columns);
    constant.is_constant = true;
    return constant;
  }

  std::function<void()> prepare(Product product) {
    if (is_by_row_) {
      product = {product.b.transposed(), product.a.transposed(), product.out.transposed(),
                 product.adds, product.is_logistic};
    }
    std::function<void()> run = library_.prepare(product);
    is_ready_ = is_ready_ && run != nullptr;
    return run;
  }

  void add_block(const test::RandomProblem& problem, std::size_t first, Index rows) {
    const Matrix inputs = new_constant(rows, in_, 1);
    Block block{.hidden = matrix(activations_.data(), rows, hidden_ + 1),
                .hidden_deltas = matrix(hidden_deltas_.data(), rows, hidden_ + 1),
                .outputs = matrix(outputs_.data(), rows, out_),
                .deltas = matrix(deltas_.data(), rows, out_),
                .targets = new_constant(rows, out_, 0)};
    for (Index r = 0; r < rows; ++r) {
      const std::size_t row = first + static_cast<std::size_t>(r);
      for (Index j = 0; j + 1 < in_; ++j)
        cell(inputs, r, j) = static_cast<float>(problem.row(row)[j]);
      cell(block.targets, r, static_cast<Index>(problem.targets[row])) = 1;
    }
    const Matrix units = left_columns(block.hidden, hidden_);
    const Matrix unit_deltas = left_columns(block.hidden_deltas, hidden_);
    const Matrix upper = upper_layer(weights_);
    block.feed_hidden =
        prepare({.a = inputs, .b = lower_layer(weights_), .out = units, .is_logistic = true});
    block.feed_outputs =
        prepare({.a = block.hidden, .b = upper, .out = block.outputs, .is_logistic = true});
    block.propagate_back =
        prepare({block.deltas, left_columns(upper.transposed(), hidden_), unit_deltas});
    block.add_upper_gradient = prepare({.a = block.hidden.transposed(),
                                        .b = block.deltas,
                                        .out = upper_layer(gradient_),
                                        .adds = true});
    block.add_lower_gradient = prepare(
        {.a = inputs.transposed(), .b = unit_deltas, .out = lower_layer(gradient_), .adds = true});
    blocks_.push_back(std::move(block));
  }

  /// The hidden units as one run of cells. By row, that takes in the place of the ones too.
  [[nodiscard]] auto units_of(const Matrix& hidden) const {
    return array_of(is_by_row_ ? hidden : left_columns(hidden, hidden_));
  }

  [[nodiscard]] float forward(const Block& block) const {
    auto hidden = units_of(block.hidden);
    auto outputs = array_of(block.outputs);
    block.feed_hidden();
    if (!library_.fuses) hidden = hidden.logistic();
    const Eigen::InnerStride<> step(is_by_row_ ? block.hidden.stride : 1);
    float* ones = &cell(block.hidden, 0, hidden_);
    if (is_by_row_) {
      Eigen::ArrayXf::Map(ones, block.hidden.rows, step).setOnes();
    } else {
      Eigen::ArrayXf::Map(ones, block.hidden.rows).setOnes();
    }
    block.feed_outputs();
    if (!library_.fuses) outputs = outputs.logistic();
    array_of(block.deltas) = outputs - array_of(block.targets);
    return array_of(block.deltas).square().sum();
  }

  void backward(const Block& block) const {
    const auto hidden = units_of(block.hidden);
    const auto outputs = array_of(block.outputs);
    array_of(block.deltas) *= share_ * outputs * (1 - outputs);
    block.add_upper_gradient();
    block.propagate_back();
    units_of(block.hidden_deltas) *= hidden * (1 - hidden);
    block.add_lower_gradient();
  }

  MatrixLibrary library_;
  bool is_by_row_;
  Index in_;
  Index hidden_;
  Index out_;
  float share_;
  Cells weights_;
  Cells gradient_;
  Cells activations_;
  Cells hidden_deltas_;
  Cells outputs_;
  Cells deltas_;
  std::vector<Cells> constants_;
  std::vector<Block> blocks_;
  bool is_ready_ = true;
};

}  // namespace

LossFunction matrix_loss(const test::RandomProblem& problem, const MatrixLibrary& library,
                         Arrangement arrangement) {
  const auto network = std::make_shared<MatrixNetwork>(problem, library, arrangement);
  if (!network->is_ready()) return {};
  return [network](std::span<float> gradient) { return network->loss(gradient); };
}

}  // namespace lasius::bench
