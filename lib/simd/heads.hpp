#pragma once

#include <array>

#include "simd/kernels.hpp"
#include "simd/maths.hpp"

namespace lasius::detail::LASIUS_ISA {

/// The output layer on a few vectors of rows. Each head leaves the outputs, stores the loss's
/// derivatives by the net inputs, and returns the weighted losses.
template <std::size_t Vectors>
struct OutputRows {
  float* outputs;  ///< Net inputs at first, except that logistic units are already activated.
  float* deltas;
  std::size_t units;
  std::size_t stride;
  const float* targets;
  const float* weights;

  using Column = std::array<Floats, Vectors>;

  [[nodiscard]] Floats apply(Head head) const {
    switch (head.kind) {
      case Head::logistic_squared: return logistic_squared();
      case Head::softmax_entropy: return softmax_entropy();
      case Head::linear_absolute: return linear_absolute();
      case Head::linear_poisson: return linear_poisson();
      case Head::linear_gamma: return linear_gamma();
      case Head::linear_tweedie: return linear_tweedie(head.power);
      case Head::linear_squared: break;
    }
    return linear_squared();
  }

  /// The column of `formula` for each vector's number.
  template <class Formula>
  static Column column_of(const Formula& formula) {
    Column column;
    unroll<Vectors>([&](auto v) { column[v] = formula(v); });
    return column;
  }
  static Column zeros() {
    return column_of([](auto /*v*/) { return Floats(0.F); });
  }

  [[nodiscard]] auto is_target(std::size_t unit, std::size_t v) const {
    return load(targets + v * lanes) == Floats(static_cast<float>(static_cast<int>(unit)));
  }
  [[nodiscard]] Floats output(std::size_t unit, std::size_t v) const {
    return load(outputs + unit * stride + v * lanes);
  }
  void set_outputs(std::size_t unit, const Column& values) const {
    unroll<Vectors>([&](auto v) { values[v].store_aligned(outputs + unit * stride + v * lanes); });
  }
  void set_delta(std::size_t unit, std::size_t v, const Floats& value) const {
    (value * load(weights + v * lanes)).store_aligned(deltas + unit * stride + v * lanes);
  }
  [[nodiscard]] Floats weighted_sum(const Column& losses) const {
    Floats sum(0.F);
    unroll<Vectors>([&](auto v) { sum = multiply_add(losses[v], load(weights + v * lanes), sum); });
    return sum;
  }

  [[nodiscard]] Floats logistic_squared() const {
    Column squares = zeros();
    for (std::size_t unit = 0; unit < units; ++unit) {
      unroll<Vectors>([&](auto v) {
        const Floats y = output(unit, v);
        const Floats error = add_where(is_target(unit, v), y, Floats(-1.F));
        squares[v] = multiply_add(error, error, squares[v]);
        set_delta(unit, v, error * subtract_product(y, y, y));
      });
    }
    return weighted_sum(squares) * 0.5F;
  }

  [[nodiscard]] Floats softmax_entropy() const {
    Column largest = column_of([&](auto v) { return output(0, v); });
    for (std::size_t unit = 1; unit < units; ++unit) {
      largest = column_of([&](auto v) { return xsimd::max(largest[v], output(unit, v)); });
    }
    Column total = zeros();
    Column target_margin = zeros();
    for (std::size_t unit = 0; unit < units; ++unit) {
      set_outputs(unit, column_of([&](auto v) {
                    const Floats margin = output(unit, v) - largest[v];
                    const Floats odds = exponential(margin);
                    target_margin[v] = add_where(is_target(unit, v), target_margin[v], margin);
                    total[v] += odds;
                    return odds;
                  }));
    }
    const Column scale = column_of([&](auto v) { return Floats(1.F) / total[v]; });
    for (std::size_t unit = 0; unit < units; ++unit) {
      const Column chances = column_of([&](auto v) { return output(unit, v) * scale[v]; });
      set_outputs(unit, chances);
      unroll<Vectors>([&](auto v) {
        set_delta(unit, v, add_where(is_target(unit, v), chances[v], Floats(-1.F)));
      });
    }
    return weighted_sum(column_of([&](auto v) { return logarithm(total[v]) - target_margin[v]; }));
  }

  [[nodiscard]] Floats linear_squared() const {
    return weighted_sum(column_of([&](auto v) {
      const Floats error = output(0, v) - load(targets + v * lanes);
      set_delta(0, v, error);
      return error * error * 0.5F;
    }));
  }

  /// sqrt(error^2 + c^2) - c, since a descent would stall at a sharp corner.
  [[nodiscard]] Floats linear_absolute() const {
    constexpr float corner = 0.02F;
    constexpr float largest_error = 1e15F;  // whose square is finite
    return weighted_sum(column_of([&](auto v) {
      const Floats miss = output(0, v) - load(targets + v * lanes);
      const Floats error =
          xsimd::min(xsimd::max(miss, Floats(-largest_error)), Floats(largest_error));
      const Floats size = xsimd::sqrt(multiply_add(error, error, Floats(corner * corner)));
      set_delta(0, v, error / size);
      return size - corner;
    }));
  }

  /// mean - count + count log(count / mean)
  [[nodiscard]] Floats linear_poisson() const {
    constexpr float least_count = 1e-30F;  // 0 has no logarithm
    return weighted_sum(column_of([&](auto v) {
      const Floats count = load(targets + v * lanes);
      const Floats error = exponential(output(0, v)) - count;
      set_delta(0, v, error);
      const Floats log_count = logarithm(xsimd::max(count, Floats(least_count)));
      return multiply_add(count, log_count - output(0, v), error);
    }));
  }

  /// r - 1 - log r, where r is the amount over the mean.
  [[nodiscard]] Floats linear_gamma() const {
    constexpr float least_amount = 1e-30F;  // the padding has 0
    return weighted_sum(column_of([&](auto v) {
      const Floats amount = xsimd::max(load(targets + v * lanes), Floats(least_amount));
      const Floats log_ratio = logarithm(amount) - output(0, v);
      const Floats excess = exponential(log_ratio) - 1.F;
      set_delta(0, v, -excess);
      return excess - log_ratio;
    }));
  }

  /// amount^a / (a b) - amount mean^b / b + mean^a / a, where a = 2 - power and b = 1 - power.
  [[nodiscard]] Floats linear_tweedie(float power) const {
    constexpr float least_amount = 1e-30F;
    const float a = 2 - power;
    const float b = 1 - power;
    return weighted_sum(column_of([&](auto v) {
      const Floats amount = load(targets + v * lanes);
      const Floats log_amount = logarithm(xsimd::max(amount, Floats(least_amount)));
      const Floats of_amount = amount * exponential(log_amount * b);
      const Floats of_both = amount * exponential(output(0, v) * b);
      const Floats of_mean = exponential(output(0, v) * a);
      set_delta(0, v, of_mean - of_both);
      return of_amount * (1 / (a * b)) - of_both * (1 / b) + of_mean * (1 / a);
    }));
  }
};

}  // namespace lasius::detail::LASIUS_ISA
