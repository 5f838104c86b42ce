#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/mlp.hpp"

namespace lasius::cli {

/// One row's part of a list that `predictions` has, which may be empty.
inline std::span<const double> row_of(std::span<const double> list, std::size_t row,
                                      const Predictions& predictions) {
  const std::size_t width = list.size() / predictions.values.size();
  return list.subspan(row * width, width);
}

/// The columns of one target's answers. What is NaN is written as an empty cell.
struct TargetColumns {
  std::vector<std::string> classes{};  ///< The model's; empty for a regression.
  /// If set, the prediction is the probability of this class.
  std::optional<std::size_t> probability_of{};
  bool with_probabilities = false;
  std::vector<std::string> inputs{};  ///< The names of the model's, for contributions.
  std::string target{};               ///< Its name, if it is one of several.

  /// `name` is that of the prediction.
  [[nodiscard]] std::vector<std::string> headings(const std::string& name,
                                                  const Predictions& predictions) const;
  void add_cells(const Predictions& predictions, std::size_t row,
                 std::vector<std::string>& cells) const;

  [[nodiscard]] std::span<const double> probabilities(const Predictions& predictions,
                                                      std::size_t row) const {
    return std::span(predictions.probabilities).subspan(row * classes.size(), classes.size());
  }
};

inline const Predictions& of_target(const Predictions& all, std::size_t target) {
  return all.by_target.empty() ? all : all.by_target[target];
}

/// A table of predictions.
struct PredictionCsv {
  std::vector<TargetColumns> targets{};
  std::string name = "prediction";
  bool kept_first = false;
  bool for_terminal = false;
  bool for_converter = false;  ///< No spreadsheet will see it, so its cells stay as they are.

  [[nodiscard]] std::string header(const Predictions& predictions,
                                   std::span<const WrittenColumn> kept = {}) const;
  [[nodiscard]] std::string line(const Predictions& predictions, std::size_t row,
                                 std::span<const WrittenColumn> kept = {}) const;
  /// A letter for the type of each column, as `replace_table` takes them.
  [[nodiscard]] std::string types(const Predictions& predictions, std::size_t kept = 0) const;
  /// For a row that has no prediction.
  [[nodiscard]] std::string empty_line(const Predictions& predictions) const;

 private:
  [[nodiscard]] std::string joined(std::vector<std::string> cells,
                                   const std::vector<std::string>& kept) const;
};

}  // namespace lasius::cli
