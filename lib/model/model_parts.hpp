#pragma once

#include <cmath>
#include <map>
#include <optional>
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

/// The fields of TrainOptions that name the inputs along which the answer moves one way.
struct Monotone {
  std::vector<std::string> increasing{};
  std::vector<std::string> decreasing{};

  static Monotone of(const TrainOptions& options) {
    return {options.increasing, options.decreasing};
  }
  [[nodiscard]] bool empty() const { return increasing.empty() && decreasing.empty(); }
  bool operator==(const Monotone&) const = default;
};

struct SharedMember {
  MemberPointer member;
  double share = 1;  ///< Of the model's outputs.
};

/// How the targets of a validated regression lie around its predictions.
struct Scatter {
  std::vector<ResidualBand> residuals{};  ///< Each divided by its row's spread.
  MemberPointer spread{};     ///< Its one unit is the logarithm of a row's spread. Null: that is 0.
  double lowest = -HUGE_VAL;  ///< Set if many targets lie at their least value, like the next.
  double highest = HUGE_VAL;
};

/// All that a model is made of. A row flows from its cells through the members to the outputs.
struct ModelParts {
  Schema schema{};
  Outputs outputs{};
  std::vector<SharedMember> members{};
  Adjustment adjustment{};
  Scatter scatter{};
  std::string positive{};
  ClassPriorities priorities{};           ///< Kept for continued training.
  Monotone monotone{};                    ///< Kept for that too.
  std::optional<std::size_t> exposure{};  ///< The input by which the answer is multiplied.

  std::vector<double> quantiles{};  ///< The levels that it gives unasked.
  /// Made-up rows for contributions. Empty in a model of format 1 or 2.
  SparseCells background{};

  /// From the cells to a score for each class, or to a number in the target's units.
  [[nodiscard]] Program lowered() const;

  /// The same with probabilities in place of scores, and with the quantiles at these levels.
  [[nodiscard]] Program lowered_in_full(std::span<const double> levels) const;
  /// From the cells to the logarithm of their spread.
  [[nodiscard]] Program lowered_spread() const;
  [[nodiscard]] Quantiles quantiles_at(std::span<const double> levels) const;

  /// Lowers the model and runs it on these rows. Call it inside Workers::run.
  [[nodiscard]] std::vector<double> answers(const Dataset& data, Rows rows) const;
};

}  // namespace lasius::detail
