#pragma once

#include "learners/common/fitted.hpp"

// Joining two fits by their outputs on the rows that both held out.
namespace lasius::detail {

class Mixture {
 public:
  /// Both are outputs of models with these `outputs`. The arguments must outlive it.
  Mixture(const HeldOut& first, const HeldOut& second, const Outputs& outputs);

  /// The outputs on the common rows, where the second model has this share.
  [[nodiscard]] HeldOut at(double share) const;

  /// The second model's share with the least loss, in twentieths. With few rows, it stays nearer
  /// to a half.
  [[nodiscard]] double best_share(const Dataset& data, const Criterion& criterion) const;

  [[nodiscard]] bool empty() const { return first_.rows.empty(); }

 private:
  HeldOut first_;
  HeldOut second_;
  const Outputs& outputs_;
};

/// Gives the members of `second` this share of `first`.
void add_members(const ModelParts& second, double share, ModelParts& first);

}  // namespace lasius::detail
