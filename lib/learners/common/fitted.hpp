#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "lasius/mlp.hpp"
#include "learners/common/held_out.hpp"
#include "model/model_parts.hpp"

namespace lasius::detail {

/// The result of a training.
struct Fit {
  /// Takes outputs on held-out rows as its validation, unless there are none.
  void validate_on(HeldOut held, const Dataset& data, Rows training_rows, const Goal& goal) {
    if (held.rows.empty()) return;
    // All folds have held the user's own rows out.
    if (validation_rows_in(data) > 0) held = held.averaged();
    validation = held.validation(data, training_rows, goal);
    scored = std::move(held);
  }

  ModelParts parts{};
  Result<std::vector<float>> search{};  ///< The first network's search, with the total time.
  double decay = 0;
  std::optional<Validation> validation{};
  HeldOut scored{};  ///< The outputs behind `validation`.
  ValidationCurve validation_curve{};
  std::vector<Notice> notices{};
  std::vector<TriedDesign> tried{};
  ColumnTrails trails{};
  std::vector<double> input_trails{};  ///< As its columns, but with the words of a text apart.
  std::vector<std::size_t> useless_inputs{};  ///< Those that no tree has gained from.
  /// True if a limit or an interruption ended only a search for designs, and none of the networks.
  bool has_finished_networks = false;
  /// Whether the members that were scored are kept as they are, and do not go on with all rows.
  bool keeps_scored_members = false;
  bool is_nested = false;    ///< Whether `scored` comes from whole trainings on outer folds.
  bool had_a_start = false;  ///< Whether the training continued from a trained model.
};

}  // namespace lasius::detail
