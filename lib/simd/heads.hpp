#pragma once

#include "simd/kernels.hpp"
#include "simd/maths.hpp"

// Output units with their losses, on one vector of rows. Each turns the net inputs into outputs,
// stores the loss's derivatives by the net inputs, and returns the weighted losses.
namespace lasius::detail::LASIUS_ISA {

struct OutputRows {
  float* outputs;
  float* deltas;
  std::size_t units;
  std::size_t stride;
  Floats target;
  Floats weight;

  [[nodiscard]] auto is_target(std::size_t unit) const {
    return target == Floats(static_cast<float>(static_cast<int>(unit)));
  }
  [[nodiscard]] Floats output(std::size_t unit) const { return load(outputs + unit * stride); }
  void set_output(std::size_t unit, const Floats& value) const {
    value.store_aligned(outputs + unit * stride);
  }
  void set_delta(std::size_t unit, const Floats& value) const {
    (value * weight).store_aligned(deltas + unit * stride);
  }
};

inline Floats logistic_squared(const OutputRows& rows) {
  Floats squares(0.F);
  for (std::size_t unit = 0; unit < rows.units; ++unit) {
    const Floats output = logistic(rows.output(unit));
    const Floats error = add_where(rows.is_target(unit), output, Floats(-1.F));
    squares = xsimd::fma(error, error, squares);
    rows.set_output(unit, output);
    rows.set_delta(unit, error * xsimd::fnma(output, output, output));
  }
  return squares * rows.weight * 0.5F;
}

inline Floats softmax_entropy(const OutputRows& rows) {
  Floats largest = rows.output(0);
  for (std::size_t unit = 1; unit < rows.units; ++unit) {
    largest = xsimd::max(largest, rows.output(unit));
  }
  Floats total(0.F);
  Floats target_margin(0.F);
  for (std::size_t unit = 0; unit < rows.units; ++unit) {
    const Floats margin = rows.output(unit) - largest;
    const Floats odds = exponential(margin);
    target_margin = add_where(rows.is_target(unit), target_margin, margin);
    total += odds;
    rows.set_output(unit, odds);
  }
  const Floats scale = Floats(1.F) / total;
  for (std::size_t unit = 0; unit < rows.units; ++unit) {
    const Floats probability = rows.output(unit) * scale;
    rows.set_output(unit, probability);
    rows.set_delta(unit, add_where(rows.is_target(unit), probability, Floats(-1.F)));
  }
  return (logarithm(total) - target_margin) * rows.weight;
}

inline Floats linear_squared(const OutputRows& rows) {
  const Floats error = rows.output(0) - rows.target;
  rows.set_delta(0, error);
  return error * rows.weight * error * 0.5F;
}

inline Floats apply_head(Head head, const OutputRows& rows) {
  if (head == Head::logistic_squared) return logistic_squared(rows);
  return head == Head::softmax_entropy ? softmax_entropy(rows) : linear_squared(rows);
}

}  // namespace lasius::detail::LASIUS_ISA
