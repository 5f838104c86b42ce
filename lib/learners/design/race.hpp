#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "learners/design/design_trainer.hpp"

namespace lasius::detail {

/// Scores designs on more folds the better they look, as in successive halving (Jamieson and
/// Talwalkar, 2016). A generation has a heat, a semifinal and a final. The heat runs beside the
/// later stages of earlier generations, and the result is the same if those are run first. What it
/// is made from must outlive it.
class Race {
 public:
  /// The trainer's first candidate is the default, with all its folds. Only designs of at most
  /// `most_weights` can be finalists.
  Race(const DesignTask& task, DesignTrainer& trainer, std::optional<std::size_t> most_weights);

  /// Returns the designs' mean scores on the first folds; unset if the trainer had to stop.
  std::optional<std::vector<double>> run_heat(std::vector<Design> designs);

  /// Runs the semifinal and the finals that are due. Returns false if the trainer had to stop.
  bool catch_up();

  /// Gives the best designs their remaining folds, until there are finalists enough.
  void finish();

  /// The best designs that have all their folds, the best first. Within a budget, a search that was
  /// cut short may have none, and this then has the best design so far.
  [[nodiscard]] std::vector<Candidate*> finalists() const;

  /// The mean error that the candidate would be expected to have on all folds.
  [[nodiscard]] double error_of(const Candidate& candidate) const;

 private:
  using Measure = double NetworkRecord::*;

  /// The mean `measure` on this fold of the designs that have all folds.
  [[nodiscard]] double mean_on_fold(std::size_t fold, Measure measure) const;
  /// The mean that the candidate would be expected to have on all folds.
  [[nodiscard]] double expected(const Candidate& candidate, Measure measure) const;
  bool advance(std::span<const DesignTrainer::Order> orders);
  /// Trains the heat beside the semifinal and the final that are due, and promotes the winners.
  bool run_stages(std::vector<Candidate*> heat);
  [[nodiscard]] std::vector<Candidate*> best_of(std::vector<Candidate*> candidates,
                                                std::size_t count) const;
  [[nodiscard]] bool may_place(const Candidate& candidate) const;
  [[nodiscard]] double cost_of(const Candidate& candidate) const;
  /// The candidates that fit the budget and have, or lack, all folds. The best comes first.
  [[nodiscard]] std::vector<Candidate*> ranked(bool complete) const;
  void free_memory();

  const DesignTask& task_;
  DesignTrainer& trainer_;
  std::optional<std::size_t> most_weights_;
  std::size_t first_folds_;                 ///< The folds that every design gets.
  std::vector<const Candidate*> complete_;  ///< The candidates that have all folds.
  std::vector<Candidate*> semifinal_;       ///< Those whose semifinal is due.
  std::vector<Candidate*> final_;           ///< The one whose final is due, if any.
};

}  // namespace lasius::detail
