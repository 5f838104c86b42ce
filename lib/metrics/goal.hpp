#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"
#include "lasius/metrics.hpp"

namespace lasius::detail {

/// What a user has said about the target, as far as it bears on decisions and their scores.
struct Goal {
  Costs costs{};
  std::optional<std::size_t> positive{};   ///< The class that was named.
  std::optional<double> threshold{};       ///< Only with `positive`.
  std::optional<double> variance_power{};  ///< Set if numbers are scored by a deviance.
  std::string exposure{};  ///< The column to which even the baseline is proportional.

  /// The class to predict for these scores, which need not sum to 1.
  [[nodiscard]] std::size_t class_for(std::span<const double> scores) const;

  /// The class whose ROC AUC stands for all; unset if that is the mean over the classes.
  [[nodiscard]] std::optional<std::size_t> ranked_class(std::size_t classes) const {
    if (positive || classes != 2) return positive;
    return 1;
  }
  /// `ranked_class` alone if it is set, or else all classes.
  [[nodiscard]] std::vector<std::size_t> ranked_classes(std::size_t classes) const;
};

/// `positive` is a label, or empty. Throws OptionError for what does not fit the target.
Goal goal_for(const Column& target, const Costs& costs, const std::string& positive,
              std::optional<double> threshold = std::nullopt);

}  // namespace lasius::detail
