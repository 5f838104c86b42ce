#pragma once

#include <cstddef>
#include <optional>

#include "metrics/goal.hpp"
#include "mlp/model/model_parts.hpp"

namespace lasius::detail {

/// The goal for a table that has the model's classes, and perhaps more. An empty `positive` stands
/// for the model's own. Throws as `goal_for` does.
ClassGoal goal_of_model(const ModelParts& parts, const Column& target, const Costs& costs,
                        const std::string& positive, std::optional<double> threshold);

/// Answers for one table, or for the parts of one in turn. The model must outlive it.
class Answerer {
 public:
  /// Throws OptionError for an option that the model cannot follow.
  Answerer(const ModelParts& parts, const PredictOptions& options);

  /// For the first `count` rows, and without notices.
  Predictions answer(const Encoder& encoder, std::size_t count);

  /// Of all rows so far.
  [[nodiscard]] std::vector<Notice> notices() const {
    return tally_.notices(parts_.encoding.inputs);
  }

 private:
  void add_intervals(const InputCells& cells, Predictions& predictions) const;

  const ModelParts& parts_;
  ClassGoal goal_;
  std::size_t threads_;
  std::optional<double> interval_;
  CellTally tally_;
};

}  // namespace lasius::detail
