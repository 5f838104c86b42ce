#pragma once

#include <cstddef>
#include <optional>

#include "data/scaling.hpp"
#include "lasius/metrics.hpp"
#include "program/program.hpp"

namespace lasius::detail {

/// What a model's members give for a row, and how that becomes a prediction. The loss decides both.
struct Outputs {
  Loss loss = Loss::squared;
  bool are_classes = false;
  std::size_t count = 1;
  Scale scale{0, 1};  ///< Of a numeric target, or of its logarithm if `is_logarithmic`.
  double shift = 0;   ///< It is added before the logarithm is taken, so that 0 has one.
  std::optional<double> variance_power{};  ///< Set if the loss is a deviance of amounts.

  /// The output units and the loss, as the kernels have them.
  [[nodiscard]] Head head() const;
  [[nodiscard]] bool is_logarithmic() const;
  [[nodiscard]] bool predicts_mean() const;

  /// What an output of 1 adds to the target, or to its logarithm.
  [[nodiscard]] double unit() const { return scale.factor == 0 ? 0 : 1 / scale.factor; }

  /// What the kernels take as the target. A class's index stays as it is.
  [[nodiscard]] double encoded(double target) const;
  /// The prediction for an output.
  [[nodiscard]] double decoded(double output) const;
  /// Of a number: twice the kernels' loss, which makes it the squared error of a standardised
  /// target.
  [[nodiscard]] double error_of(double prediction, double target) const;

  [[nodiscard]] Stabiliser stabiliser() const;
  [[nodiscard]] double stabilised(double value) const { return stabiliser().of(value); }

  /// Adds what turns the last units of some networks into their outputs.
  void lower_head(const UnitShape& shape, Program& program) const;
  /// Adds what `decoded` does.
  void lower_link(Program& program) const;
};

[[nodiscard]] bool suits(Loss loss, Task task);

/// Looks at `rows` alone. An unset loss is the task's usual one. Throws Error if the loss cannot
/// take the targets.
Outputs fit_outputs(const Dataset& data, Rows rows, std::optional<Loss> loss,
                    std::optional<double> tweedie_power = std::nullopt);

}  // namespace lasius::detail
