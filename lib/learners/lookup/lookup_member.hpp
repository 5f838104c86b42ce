#pragma once

#include <utility>
#include <vector>

#include "learners/lookup/lookup_network.hpp"
#include "model/model_parts.hpp"

namespace lasius::detail {

struct TrainedLookup {
  /// Rounds the weights to half floats, so that a saved model predicts what this one does.
  TrainedLookup(LookupNetwork trained_network, LookupWeights trained_weights);

  LookupNetwork network;
  LookupWeights weights;
  double votes = 1;  ///< How much it counts beside the other networks of its member.
};

/// The mean of look-up networks. Neighbours may share their features.
class LookupMember final : public Member {
 public:
  static constexpr std::string_view kind = "lookup";

  explicit LookupMember(std::vector<TrainedLookup> own_networks,
                        std::vector<Design> own_designs = {})
      : networks(std::move(own_networks)), designs(std::move(own_designs)) {}

  /// `read` and `grow` implement Learner's functions of those names.
  static MemberPointer read(const Json& entry, const ModelParts& parts);
  static MemberPointer grow(const Member& old, const Schema& old_schema, const InputCells& cells,
                            Rows rows, const Outputs& outputs);

  [[nodiscard]] MemberFacts facts() const override;
  void lower(const Outputs& outputs, double share, Program& program) const override;
  void write(Json& entry) const override;

  std::vector<TrainedLookup> networks;
  std::vector<Design> designs;  ///< If a search chose them.
};

}  // namespace lasius::detail
