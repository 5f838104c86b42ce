#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/mlp.hpp"

namespace lasius::cli {

/// The columns of a table of predictions. What is NaN is written as an empty cell.
struct PredictionCsv {
  std::string name = "prediction";
  std::vector<std::string> classes{};  ///< The model's; empty for a regression.
  /// If set, the prediction is the probability of this class.
  std::optional<std::size_t> probability_of{};
  bool with_probabilities = false;
  bool kept_first = false;
  bool for_terminal = false;

  [[nodiscard]] std::string header(const Predictions& predictions,
                                   std::span<const WrittenColumn> kept = {}) const;
  [[nodiscard]] std::string line(const Predictions& predictions, std::size_t row,
                                 std::span<const WrittenColumn> kept = {}) const;
  /// For a row that has no prediction.
  [[nodiscard]] std::string empty_line() const;

  [[nodiscard]] std::span<const double> probabilities(const Predictions& predictions,
                                                      std::size_t row) const {
    return std::span(predictions.probabilities).subspan(row * classes.size(), classes.size());
  }

 private:
  [[nodiscard]] std::string joined(std::vector<std::string> cells,
                                   const std::vector<std::string>& kept) const;
};

}  // namespace lasius::cli
