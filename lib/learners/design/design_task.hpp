#pragma once

#include <cstddef>
#include <vector>

#include "learners/lookup/network_setup.hpp"

namespace lasius::detail {

/// A trained network of some design.
struct NetworkRecord {
  double error = 0;  ///< On its held-out rows, as `DesignTask::error_of` gives it.
  /// What ranks the network: `error`, or the error of its mean with the partner's on that fold.
  double score = 0;
  std::size_t epochs = 0;
  StopReason reason = StopReason::running;
  LookupWeights weights{};  ///< Rounded to half floats. Empty once its design is out of the race.
};

/// The rows, the folds and the options that all designs of a training share. The table and the rows
/// must outlive it. Make and use it inside Workers::run.
struct DesignTask {
  DesignTask(const Dataset& table, Rows training_rows, const TrainOptions& given);

  /// How many folds a design is scored on at most. 0 if no rows can be held out.
  [[nodiscard]] std::size_t folds() const;

  /// The design of the default's look-up networks, from the setup that was made without one.
  [[nodiscard]] Design usual_design(const NetworkSetup& usual) const;

  [[nodiscard]] DescentPlan descent_for(const Design& design) const;

  /// Trains the design's network with this number, under the time limit and the callbacks of
  /// `run`. All designs give it one fold and one seed, so that they differ by less noise.
  [[nodiscard]] NetworkRecord train_network(const NetworkSetup& setup, const Design& design,
                                            std::size_t member, RunOptions run,
                                            const SpareThreads& has_spare_threads) const;

  /// Each row's weighted loss: the log loss, or a numeric target's own loss.
  [[nodiscard]] std::vector<double> row_losses(const HeldOut& scored) const;

  /// What ranks designs: the mean of `row_losses`, or the shortfall of the metric or the costs.
  [[nodiscard]] double error_of(const HeldOut& scored) const;

  const Dataset& data;
  Rows rows;
  TrainOptions options;
  TrainOptions untimed;  ///< The options, without the time limit's effect on a descent.
  MiniBatchPlan plan;
  FoldedRows folded;
};

}  // namespace lasius::detail
