#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "learners/dense/network.hpp"
#include "metrics/deviance.hpp"

namespace lasius::test {

/// A network in plain double loops, one row at a time: the reference for the kernels.
class PlainNetwork {
 public:
  explicit PlainNetwork(detail::Network network) : network_(std::move(network)) {
    for (const std::size_t units : network_.widths()) {
      values_.emplace_back(units);
      deltas_.emplace_back(units);
    }
  }

  /// The loss of one row.
  double forward(std::span<const double> weights, std::span<const double> inputs, double target) {
    std::ranges::copy(inputs, values_.front().begin());
    const double* weight = weights.data();
    for (std::size_t layer = 1; layer < values_.size(); ++layer) {
      for (double& value : values_[layer]) {
        double sum = 0;
        for (const double below : values_[layer - 1]) sum += *weight++ * below;
        sum += *weight++;
        value = layer + 1 < values_.size() ? activate(sum) : sum;
      }
    }
    return apply_head(target);
  }

  /// Adds `share` times the gradient of the last row's loss.
  void backward(std::span<const double> weights, double share, std::span<double> gradient) {
    std::size_t end = weights.size();
    for (std::size_t layer = values_.size() - 1; layer > 0; --layer) {
      const std::vector<double>& below = values_[layer - 1];
      std::vector<double>& lower_deltas = deltas_[layer - 1];
      end -= values_[layer].size() * (below.size() + 1);
      std::ranges::fill(lower_deltas, 0.0);
      std::size_t w = end;
      for (const double delta : deltas_[layer]) {
        for (std::size_t k = 0; k < below.size(); ++k) gradient[w + k] += share * delta * below[k];
        for (std::size_t k = 0; layer > 1 && k < below.size(); ++k) {
          lower_deltas[k] += delta * weights[w + k] * slope(below[k]);
        }
        gradient[w + below.size()] += share * delta;
        w += below.size() + 1;
      }
    }
  }

  [[nodiscard]] const std::vector<double>& outputs() const { return values_.back(); }

 private:
  static double logistic(double x) { return 1 / (1 + std::exp(-x)); }

  [[nodiscard]] double activate(double x) const {
    if (network_.activation() == Activation::logistic) return logistic(x);
    return network_.activation() == Activation::tanh ? std::tanh(x) : std::max(x, 0.0);
  }

  [[nodiscard]] double slope(double y) const {
    if (network_.activation() == Activation::logistic) return y * (1 - y);
    return network_.activation() == Activation::tanh ? 1 - y * y : static_cast<double>(y > 0);
  }

  double apply_head(double target) {
    std::vector<double>& out = values_.back();
    std::vector<double>& deltas = deltas_.back();
    if (network_.head() == detail::Head::linear_squared) {
      deltas[0] = out[0] - target;
      return deltas[0] * deltas[0] / 2;
    }
    if (network_.head() == detail::Head::linear_absolute) {
      constexpr double corner = 0.02;
      const double size = std::hypot(out[0] - target, corner);
      deltas[0] = (out[0] - target) / size;
      return size - corner;
    }
    if (network_.head() == detail::Head::linear_poisson) {
      deltas[0] = std::exp(out[0]) - target;
      return deltas[0] + (target > 0 ? target * (std::log(target) - out[0]) : 0);
    }
    if (network_.head() == detail::Head::linear_gamma ||
        network_.head() == detail::Head::linear_tweedie) {
      const double power =
          network_.head() == detail::Head::linear_gamma ? 2 : network_.head().power;
      const double mean = std::exp(out[0]);
      deltas[0] = (mean - target) * std::pow(mean, 1 - power);
      return detail::deviance_of(mean, target, power) / 2;
    }
    const bool softmax = network_.head() == detail::Head::softmax_entropy;
    const auto actual = static_cast<std::size_t>(target);
    double total = 0;
    for (double& value : out) total += value = softmax ? std::exp(value) : logistic(value);
    double squares = 0;
    for (std::size_t c = 0; c < out.size(); ++c) {
      if (softmax) out[c] /= total;
      const double error = out[c] - (c == actual ? 1 : 0);
      deltas[c] = softmax ? error : error * out[c] * (1 - out[c]);
      squares += error * error;
    }
    return softmax ? -std::log(out[actual]) : squares / 2;
  }

  detail::Network network_;
  std::vector<std::vector<double>> values_;
  std::vector<std::vector<double>> deltas_;
};

}  // namespace lasius::test
