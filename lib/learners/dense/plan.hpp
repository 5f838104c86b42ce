#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lasius/mlp.hpp"
#include "learners/common/criterion.hpp"
#include "learners/dense/dense_member.hpp"

namespace lasius::detail {

/// The recipe that the options name, or else the one that goes with their method.
Recipe recipe_of(const TrainOptions& options);

/// Everything about a full-batch training that the options, the recipe and the rows settle in
/// advance.
struct TrainingPlan {
  /// Looks at `rows` alone. The options must have passed `check_training_options`. Throws as
  /// `schema_of`, `fit_outputs` and Criterion do.
  TrainingPlan(const Dataset& data, Rows rows, const TrainOptions& options,
               std::span<const std::size_t> useless_inputs = {});

  /// Takes the encoding and the dense networks from a model that has grown to fit the rows.
  void go_on_from(const ModelParts& start, const TrainOptions& options);

  /// Warnings about a model of this plan. `rows` must be those that the plan was made from.
  [[nodiscard]] std::vector<Notice> notices(const Dataset& data, Rows rows) const;

  /// The network of the fold or the averaged member with this number.
  [[nodiscard]] const Network& network_of(std::size_t member) const {
    return networks[member % networks.size()];
  }

  /// The weights that this member continues from; empty for a new one.
  [[nodiscard]] std::span<const float> anchor_of(std::size_t member) const {
    return anchors.empty() ? std::span<const float>() : anchors[member % anchors.size()];
  }

  [[nodiscard]] bool has_local_search() const;

  Schema schema;
  Outputs outputs;
  Encoding encoding;
  std::vector<Network> networks;  ///< The members take them in turn.
  SolverOptions solver;           ///< With the recipe's limits for one network.
  Criterion criterion;
  std::size_t folds;                          ///< The number of validation folds.
  std::size_t members;                        ///< How many networks are averaged.
  std::vector<double> decays;                 ///< The strongest first.
  std::vector<std::vector<float>> anchors{};  ///< For each of `networks`, or none.
};

}  // namespace lasius::detail
