#pragma once

#include <utility>

#include "model/model_parts.hpp"

namespace lasius::detail {

/// A sum of oblivious trees.
class TreeMember final : public Member {
 public:
  static constexpr std::string_view kind = "trees";

  /// Drops the features and borders that no cut uses. Rounds the leaves to half floats, so that a
  /// saved model predicts what this one does.
  explicit TreeMember(Forest own_forest);

  /// `read` and `grow` implement Learner's functions of those names.
  static MemberPointer read(const Json& entry, const ModelParts& parts);
  static MemberPointer grow(const Member& old, const Schema& old_schema, const InputCells& cells,
                            Rows rows, const Outputs& outputs);

  [[nodiscard]] MemberFacts facts() const override;
  void lower(const Outputs& outputs, double share, Program& program) const override;
  void write(Json& entry) const override;

  Forest forest;
};

/// The values in a leaf, for these outputs.
inline std::size_t leaf_width(const Outputs& outputs) {
  return outputs.count > 2 ? outputs.count : 1;
}

/// Adds the features and the trees of `more`, whose width must be the same.
void append_trees(const Forest& more, Forest& forest);

}  // namespace lasius::detail
