#pragma once

#include <cstddef>
#include <optional>

#include "metrics/goal.hpp"
#include "model/ready_model.hpp"

namespace lasius::detail {

/// The goal for a table that has the model's classes, and perhaps more. An empty `positive` stands
/// for the model's own. Throws as `goal_for` does.
ClassGoal goal_of_model(const ReadyModel& model, const Column& target, const Costs& costs,
                        const std::string& positive, std::optional<double> threshold);

/// Answers for one table, or for the parts of one in turn. The model must outlive it.
class Answerer {
 public:
  /// Throws OptionError for an option that the model cannot follow.
  Answerer(const ReadyModel& model, const PredictOptions& options);

  /// For the first `count` rows, and without notices.
  Predictions answer(const InputCells& cells, std::size_t count);

  /// Of all rows so far.
  [[nodiscard]] std::vector<Notice> notices() const { return tally_.notices(model_.schema.inputs); }

 private:
  void add_intervals(const InputCells& cells, Predictions& predictions) const;

  const ReadyModel& model_;
  ClassGoal goal_;
  std::size_t threads_;
  std::optional<double> interval_;
  CellTally tally_;
};

}  // namespace lasius::detail
