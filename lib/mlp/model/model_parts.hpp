#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "data/encoding.hpp"
#include "lasius/mlp.hpp"
#include "mlp/lookup/lookup_member.hpp"
#include "mlp/model/adjustment.hpp"
#include "mlp/model/residual_bands.hpp"
#include "mlp/network/network.hpp"

namespace lasius::detail {

/// One of the networks whose outputs are averaged. Each may have a shape of its own.
struct Member {
  Network network{};
  std::vector<float> weights{};
};

/// The members' mean outputs for each row, row after row. A numeric target is in its own units.
std::vector<double> mean_outputs(std::span<const Member> members, const Encoder& encoder,
                                 Rows rows);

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

/// What a Model holds.
struct ModelParts {
  Encoding encoding{};
  std::vector<Member> members{};
  std::vector<LookupMember> lookups{};  ///< They count in the mean by their votes.
  std::vector<Design> designs{};        ///< Of the look-ups, if a search chose them.
  std::vector<std::size_t> layers{};    ///< Those of the first network. `to_model` fills them in.
  std::string positive{};
  ClassPriorities priorities{};           ///< Those of its training, for one that goes on from it.
  std::vector<ResidualBand> residuals{};  ///< Of a regression that was validated.
  Adjustment adjustment{};

  static const ModelParts& of(const Model& model) { return *model.parts_; }

  [[nodiscard]] std::size_t networks() const { return members.size() + lookups.size(); }
  /// Of all networks together.
  [[nodiscard]] double votes() const;

  /// As in Model, like the next.
  [[nodiscard]] std::size_t weights() const;
  [[nodiscard]] std::vector<std::string> unused_columns() const;

  /// As `mean_outputs`, of all networks, and adjusted.
  [[nodiscard]] std::vector<double> outputs(const Encoder& encoder, Rows rows) const;
  [[nodiscard]] std::vector<double> outputs(const Dataset& data, Rows rows) const {
    return outputs({encoding, data}, rows);
  }

  /// Counts the cells of `rows` that the networks do not take as they are.
  void count_replaced(const Encoder& encoder, Rows rows, CellTally& tally) const;

  Model to_model() &&;
};

/// The model file, described in docs/formats.md.
std::string to_json(const ModelParts& parts);

/// Throws Error, whose message says what is wrong but not in which file.
ModelParts from_json(std::string_view text);

}  // namespace lasius::detail
