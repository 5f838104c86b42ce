#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "lasius/mlp.hpp"
#include "learners/common/held_out.hpp"
#include "model/model_parts.hpp"

namespace lasius::detail {

/// What a training leaves.
struct Fit {
  /// Takes outputs on held-out rows as its validation, unless there are none.
  void validate_on(HeldOut held, const Dataset& data, Rows training_rows, const ClassGoal& goal) {
    if (held.rows.empty()) return;
    validation = held.validation(data, training_rows, goal);
    scored = std::move(held);
  }

  ModelParts parts{};
  Result<std::vector<float>> search{};  ///< Of the first network, with the time of the whole.
  double decay = 0;
  std::optional<Validation> validation{};
  HeldOut scored{};  ///< What the validation is of.
  ValidationCurve validation_curve{};
  std::vector<Notice> notices{};
  std::vector<TriedDesign> tried{};
  /// True if a limit or an interruption ended only a search for designs, and none of the networks.
  bool has_finished_networks = false;
  /// Whether the members that were scored are kept as they are, and do not go on with all rows.
  bool keeps_scored_members = false;
  bool had_a_start = false;  ///< Whether it has gone on from a trained model.
};

}  // namespace lasius::detail
