#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "metrics/goal.hpp"
#include "model/ready_model.hpp"
#include "program/shapley.hpp"

namespace lasius::detail {

/// The goal for a table that has the model's classes, and perhaps more. An empty `positive` stands
/// for the model's own. Throws as `goal_for` does.
Goal goal_of_model(const ReadyModel& model, const Column& target, const Costs& costs,
                   const std::string& positive, std::optional<double> threshold);

/// Against the given rows, or else the model's own. Throws Error if it has none.
std::shared_ptr<const ShapleySampler> shapley_sampler(const ReadyModel& model,
                                                      const std::optional<Dataset>& background);

/// Answers for one target. The model must outlive it.
class Answerer {
 public:
  /// Throws OptionError for an option that the model cannot follow.
  Answerer(const ReadyModel& model, const PredictOptions& options);

  [[nodiscard]] std::span<const Column> inputs() const { return model_.schema.inputs; }

  /// For the first `count` rows, and without notices.
  Predictions answer(const InputCells& cells, std::size_t count);

  /// Of all rows so far.
  [[nodiscard]] std::vector<Notice> notices() const { return tally_.notices(model_.schema.inputs); }

 private:
  void add_bounds(const InputCells& cells, Rows rows, Predictions& predictions) const;
  void add_contributions(const InputCells& cells, Rows rows, Predictions& predictions) const;

  const ReadyModel& model_;
  Goal goal_;
  std::size_t threads_;
  std::optional<double> interval_;
  std::vector<double> levels_;
  std::shared_ptr<const ShapleySampler> shapley_;
  CellTally tally_;
  std::size_t answered_ = 0;
};

/// Answers for one table, or for the parts of one in turn. The model must outlive it.
class ModelAnswerer {
 public:
  /// Throws OptionError for an option that the model cannot follow.
  ModelAnswerer(const Model& model, const PredictOptions& options);

  /// Without notices. `source` is a table, or plain cells.
  template <class Source>
  Predictions answer(const Source& source, std::size_t rows) {
    Predictions all;
    for (Answerer& own : answerers_)
      all.by_target.push_back(own.answer({own.inputs(), source}, rows));
    return answerers_.size() == 1 ? std::move(all.by_target.front()) : std::move(all);
  }

  /// Of all rows so far.
  [[nodiscard]] std::vector<Notice> notices() const;

 private:
  std::vector<Answerer> answerers_;
};

}  // namespace lasius::detail
