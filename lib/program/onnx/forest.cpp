// The trees become one TreeEnsembleRegressor, on the features' bins. Those are exact as floats,
// which the borders are not.
#include "program/onnx/forest.hpp"

#include <bit>
#include <map>

namespace lasius::detail {
namespace {

Tensor bins_of(const Forest& forest, GraphWriter& graph, GraphInputs& inputs) {
  std::map<std::size_t, Tensor> pair_indices;
  std::vector<Tensor> columns;
  for (const Curve& curve : forest.features.curves) {
    if (curve.by_label.empty()) {
      const Tensor number =
          curve.cycle ? inputs.phase(curve.input, *curve.cycle) : inputs.number(curve.input);
      std::vector<double> least = curve.knots;
      for (double& border : least) border = least_number_above(border);
      const Tensor is_above = graph.node("GreaterOrEqual", {number, graph.doubles(least)});
      columns.push_back(summed(cast(is_above, Element::real32), 1, /*keeps_axis=*/true));
      continue;
    }
    if (curve.cross && !pair_indices.contains(*curve.cross))
      pair_indices[*curve.cross] = inputs.pair_index(forest.features.crosses[*curve.cross]);
    std::vector<float> bins;
    bins.reserve(curve.by_label.size());
    for (const float number : curve.by_label) bins.push_back(bin_of(curve.knots, number));
    const Tensor index = curve.cross ? pair_indices[*curve.cross] : inputs.label_index(curve.input);
    columns.push_back(graph.node("Gather", {graph.floats(bins), index}));
  }
  return joined(columns);
}

/// The operator's lists. Node n of a tree has the children 2n + 1 and 2n + 2.
class TreeNodes {
 public:
  explicit TreeNodes(const Forest& forest) : forest_(forest) {
    for (std::size_t tree = 0; tree < forest.trees(); ++tree) {
      for (std::size_t node = 0; node < tree_leaves - 1; ++node) add_branch(tree, node);
      for (std::size_t place = 0; place < tree_leaves; ++place) add_leaf(tree, place);
    }
  }

  [[nodiscard]] std::vector<Attribute> attributes() const {
    return {{"n_targets", std::ssize(forest_.biases)},
            {"nodes_treeids", trees_},
            {"nodes_nodeids", nodes_},
            {"nodes_modes", modes_},
            {"nodes_featureids", features_},
            {"nodes_values", borders_},
            {"nodes_truenodeids", lower_children_},
            {"nodes_falsenodeids", upper_children_},
            {"target_treeids", value_trees_},
            {"target_nodeids", value_nodes_},
            {"target_ids", value_units_},
            {"target_weights", values_}};
  }

 private:
  void add_node(std::size_t tree, std::size_t node, const TreeCut& cut, bool is_leaf) {
    const auto id = static_cast<std::int64_t>(node);
    trees_.push_back(static_cast<std::int64_t>(tree));
    nodes_.push_back(id);
    modes_.emplace_back(is_leaf ? "LEAF" : "BRANCH_LEQ");
    features_.push_back(cut.feature);
    borders_.push_back(cut.border);
    lower_children_.push_back(is_leaf ? 0 : 2 * id + 1);
    upper_children_.push_back(is_leaf ? 0 : 2 * id + 2);
  }

  /// The root makes the last cut, which is the highest bit of a leaf's index.
  void add_branch(std::size_t tree, std::size_t node) {
    const std::size_t level = tree_depth - std::bit_width(node + 1);
    add_node(tree, node, forest_.cuts[tree * tree_depth + level], /*is_leaf=*/false);
  }

  void add_leaf(std::size_t tree, std::size_t place) {
    add_node(tree, tree_leaves - 1 + place, {}, /*is_leaf=*/true);
    const std::size_t width = forest_.width;
    for (std::size_t k = 0; k < width; ++k) {
      value_trees_.push_back(trees_.back());
      value_nodes_.push_back(nodes_.back());
      value_units_.push_back(static_cast<std::int64_t>(forest_.biases.size() - width + k));
      values_.push_back(forest_.leaves[(tree * tree_leaves + place) * width + k]);
    }
  }

  const Forest& forest_;
  Integers trees_;
  Integers nodes_;
  std::vector<std::string> modes_;
  Integers features_;
  std::vector<float> borders_;
  Integers lower_children_;
  Integers upper_children_;
  Integers value_trees_;
  Integers value_nodes_;
  Integers value_units_;
  std::vector<float> values_;
};

}  // namespace

Tensor sums_of(const Forest& forest, GraphWriter& graph, GraphInputs& inputs) {
  const Tensor biases = graph.floats(forest.biases);
  if (forest.trees() == 0) return inputs.zeros() + biases;
  const Tensor bins = bins_of(forest, graph, inputs);
  return graph.ml_node("TreeEnsembleRegressor", bins, TreeNodes(forest).attributes()) + biases;
}

}  // namespace lasius::detail
