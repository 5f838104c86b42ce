#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "program/walker.hpp"

namespace lasius::detail {

/// Shapley values of the user's columns, against a background of rows. They are exact for a few
/// columns. For more they come from walks in random orders (Štrumbelj and Kononenko, 2014): two
/// from each background row show how much its orders matter, and it gets more in proportion
/// (Neyman, 1934). Any number of threads may share it.
class ShapleySampler {
 public:
  /// `background` has the cells of the inputs, and at least one row. `inputs` must outlive it.
  ShapleySampler(Program program, std::span<const Column> inputs, const SparseCells& background);

  /// The mean of each output on the background.
  [[nodiscard]] const std::vector<double>& bases() const { return bases_; }

  /// Row after row, a value for each of the user's columns. They share out the rise from its base
  /// of each row's output in `explained`, which is `answers`. Call it inside Workers::run.
  [[nodiscard]] std::vector<double> values(const InputCells& cells, Rows rows,
                                           std::span<const std::size_t> explained,
                                           std::span<const double> answers) const;

  /// The same for the background's own rows, as the mean absolute value, summed over the outputs.
  [[nodiscard]] std::vector<double> mean_sizes() const;

 private:
  [[nodiscard]] WalkEnd end_at(const InputCells& cells, std::size_t row) const;
  [[nodiscard]] std::vector<double> estimate(const WalkEnd& target, std::size_t output,
                                             Walker& walker) const;

  StepwiseProgram program_;
  std::size_t columns_;
  std::vector<WalkEnd> background_;
  std::vector<double> bases_;
};

}  // namespace lasius::detail
