#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "lasius/mlp.hpp"
#include "model/adjustment.hpp"
#include "model/member.hpp"
#include "model/residual_bands.hpp"

namespace lasius::detail {

/// The fields of TrainOptions that say how much each class counts.
struct ClassPriorities {
  Metric metric = Metric::loss;
  Costs costs{};
  std::map<std::string, double> class_weights{};
  bool balance_classes = false;

  static ClassPriorities of(const TrainOptions& options) {
    return {options.metric, options.costs, options.class_weights, options.balance_classes};
  }
  bool operator==(const ClassPriorities&) const = default;
};

struct SharedMember {
  MemberPointer member;
  double share = 1;  ///< Of the model's outputs.
};

/// All that a model is made of. A row flows from its cells through the members to the outputs.
struct ModelParts {
  Schema schema{};
  Outputs outputs{};
  std::vector<SharedMember> members{};
  Adjustment adjustment{};
  std::vector<ResidualBand> residuals{};  ///< Of a regression that was validated.
  std::string positive{};
  ClassPriorities priorities{};  ///< Kept for continued training.

  /// From the cells to a score for each class, or to a number in the target's units.
  [[nodiscard]] Program lowered() const;

  /// Lowers the model and runs it on these rows. Call it inside Workers::run.
  [[nodiscard]] std::vector<double> answers(const Dataset& data, Rows rows) const;
};

}  // namespace lasius::detail
