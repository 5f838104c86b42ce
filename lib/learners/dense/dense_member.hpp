#pragma once

#include <utility>
#include <vector>

#include "learners/dense/encoding.hpp"
#include "learners/dense/network.hpp"
#include "model/model_parts.hpp"

namespace lasius::detail {

/// The mean of dense networks on one encoding. Each may have a shape of its own.
class DenseMember final : public Member {
 public:
  static constexpr std::string_view kind = "dense";

  DenseMember(Encoding own_encoding, std::vector<TrainedNetwork> own_networks)
      : encoding(std::move(own_encoding)), networks(std::move(own_networks)) {}

  /// `read` and `grow` implement Learner's functions of those names.
  static MemberPointer read(const Json& entry, const ModelParts& parts);
  static MemberPointer grow(const Member& old, const Schema& old_schema, const InputCells& cells,
                            Rows rows, const Outputs& outputs);

  [[nodiscard]] MemberFacts facts() const override;
  void lower(const Outputs& outputs, double share, Program& program) const override;
  void write(Json& entry) const override;
  [[nodiscard]] MemberPointer flat_beyond(std::span<const Trend> trends) const override;

  Encoding encoding;
  std::vector<TrainedNetwork> networks;
};

}  // namespace lasius::detail
