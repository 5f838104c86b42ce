#pragma once

#include <cmath>
#include <cstddef>

#include "lasius/mlp.hpp"
#include "learners/common/criterion.hpp"
#include "learners/lookup/lookup_member.hpp"

namespace lasius::detail {

/// The course of one network's descent.
struct DescentPlan {
  /// The epochs after which the learning rate has fallen to 0. Unset: at the time limit.
  std::optional<std::size_t> epochs;
  std::size_t batch;
  double rate;
  double weight_decay;
  double dropout;
  double rival_loss = HUGE_VAL;  ///< As in a Prior. A descent that stays far above it gives up.
};

/// The most weights in the table of a network whose widths nobody has chosen.
inline constexpr std::size_t most_table_weights = 500'000;
/// Many narrow networks learn more than a few wide ones in the same time.
inline constexpr std::size_t usual_members = 8;

/// A trained network goes on at this share of the rate, or it would forget what it has learnt.
inline constexpr double rate_share_when_going_on = 0.3;

/// `effort` multiplies the usual number of epochs.
DescentPlan descent_of(const TrainOptions& options, std::size_t rows, double effort = 1);

/// Sets the limits on generations that go with a descent.
RunOptions with_epoch_limits(RunOptions run, const DescentPlan& descent);

/// Everything about a mini-batch training that the options and the rows settle in advance.
struct MiniBatchPlan {
  /// Looks at `rows` alone. The options must have passed `check_training_options`. Throws as
  /// `schema_of`, `fit_outputs` and Criterion do.
  MiniBatchPlan(const Dataset& data, Rows rows, const TrainOptions& options);

  /// Takes the schema, the outputs and the number of networks from a model that has grown to fit
  /// the rows.
  void go_on_from(const ModelParts& start, const TrainOptions& options);

  [[nodiscard]] ModelParts parts_of(std::vector<TrainedLookup> networks,
                                    std::vector<Design> designs) const;

  /// The networks' shape. The first layer is narrower where the look-up table is very long.
  [[nodiscard]] LookupShape shape_for(const Features& features) const;

  Schema schema;
  Outputs outputs;
  Criterion criterion;
  Monotone monotone;
  LookupShape shape;
  bool has_chosen_widths;
  DescentPlan descent;
  RunOptions run;       ///< With the limits for one network, in which a generation is an epoch.
  std::size_t folds;    ///< How many parts the networks take in turn. 0 turns validation off.
  std::size_t parts;    ///< Each network holds one of this many out.
  std::size_t members;  ///< How many networks are averaged.
};

}  // namespace lasius::detail
