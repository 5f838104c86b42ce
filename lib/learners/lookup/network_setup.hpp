#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "learners/common/held_out.hpp"
#include "learners/lookup/fit_features.hpp"
#include "learners/lookup/folded_rows.hpp"

namespace lasius::detail {

/// A look-up network without its weights, and the training rows in the form that it reads. The
/// rows must outlive it. Make and use it inside Workers::run.
class NetworkSetup {
 public:
  /// The default network of the rows' plan.
  explicit NetworkSetup(const FoldedRows& folded);
  NetworkSetup(const FoldedRows& folded, const Design& design);
  /// The setup of a trained network, whose features stay as they are.
  NetworkSetup(const FoldedRows& folded, const LookupNetwork& network);

  [[nodiscard]] const LookupNetwork& network() const { return network_; }
  [[nodiscard]] const Knots& knots() const { return encoded_.knots; }
  [[nodiscard]] const LookupExamples& examples() const { return encoded_.examples; }
  [[nodiscard]] LookupExamples& examples() { return encoded_.examples; }

  /// As `descend`, with the epochs ranked by ROC AUC if that is the metric.
  [[nodiscard]] Descent train(const ExampleSplit& split, const DescentPlan& plan,
                              const RunOptions& run, const SpareThreads& has_spare_threads,
                              const LookupWeights* start = nullptr) const;

  /// A network that was validated on the latest rows has not learnt from them, so it continues on
  /// all rows for a share of its `epochs`. Its class offsets are kept.
  void catch_up(LookupWeights& weights, std::span<const double> offsets, DescentPlan plan,
                std::size_t epochs, RunOptions run) const;

  /// Throws Error if this many networks could not be trained and kept.
  void require_memory_for(std::size_t networks) const;

  void add_outputs(const LookupWeights& weights, std::span<const std::uint32_t> examples,
                   HeldOut& scored) const;
  [[nodiscard]] double mean_loss(const LookupWeights& weights,
                                 std::span<const std::uint32_t> examples) const;

  /// Adds an offset to the log probability of each class.
  void shift_classes(std::span<const double> offsets, LookupWeights& weights) const;

 private:
  void weigh_classes();
  [[nodiscard]] LookupProblem problem() const;

  const FoldedRows& folded_;
  EncodedRows encoded_;
  LookupNetwork network_;
  RowGuides guides_;
};

}  // namespace lasius::detail
