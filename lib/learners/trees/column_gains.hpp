#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "lasius/mlp.hpp"
#include "learners/trees/tree_colony.hpp"

namespace lasius::detail {

/// The two inputs of a cross, or else the feature's one input twice.
inline std::array<std::size_t, 2> inputs_behind(const Curve& curve, const Features& features) {
  return {curve.input, curve.cross ? features.crosses[*curve.cross].second : curve.input};
}

/// What the cuts of each input have gained on held-out rows, in the trees of some colonies.
class ColumnGains {
 public:
  explicit ColumnGains(std::span<const Column> inputs)
      : gains_(inputs.size()), owners_(owners_of(inputs)) {}

  void add(const TreeColony& colony, const Features& features);

  /// Of the user's columns.
  [[nodiscard]] ColumnTrails trails() const;
  /// Each input's share of the gain. Empty if there is none.
  [[nodiscard]] std::vector<double> shares() const;

  /// The inputs that gained no more than noise does, if they are many. A few do networks no harm,
  /// and weak columns would be lost with them.
  [[nodiscard]] std::vector<std::size_t> useless_inputs(const InputCells& cells) const;

 private:
  std::vector<double> gains_;
  std::vector<std::size_t> owners_;
  /// Two of the user's columns share the lesser of their gains in each tree.
  std::map<std::pair<std::size_t, std::size_t>, double> pair_gains_;
};

}  // namespace lasius::detail
