#include "learners/trees/tree_member.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <set>

#include "learners/common/learner.hpp"
#include "learners/lookup/feature_growth.hpp"
#include "learners/lookup/half_floats.hpp"
#include "learners/lookup/lookup_file.hpp"
#include "model/model_format.hpp"

namespace lasius::detail {
namespace {

void drop_unused_features(Forest& forest) {
  std::map<std::uint32_t, std::set<std::uint8_t>> used_borders;
  for (const TreeCut& cut : forest.cuts) used_borders[cut.feature].insert(cut.border);

  const Features old = std::exchange(forest.features, {});
  Features& kept = forest.features;
  std::vector<std::uint32_t> new_feature(old.curves.size());
  std::map<std::size_t, std::size_t> new_cross;
  for (const auto& [feature, borders] : used_borders) {
    new_feature[feature] = static_cast<std::uint32_t>(kept.curves.size());
    Curve& curve = kept.curves.emplace_back(old.curves[feature]);
    curve.knots.clear();
    for (const std::uint8_t border : borders)
      curve.knots.push_back(old.curves[feature].knots[border]);
    if (!curve.cross) continue;
    const auto [place, is_new] = new_cross.try_emplace(*curve.cross, kept.crosses.size());
    if (is_new) kept.crosses.push_back(old.crosses[*curve.cross]);
    curve.cross = place->second;
  }
  for (TreeCut& cut : forest.cuts) {
    const double border = old.curves[cut.feature].knots[cut.border];
    cut.feature = new_feature[cut.feature];
    const std::vector<double>& borders = kept.curves[cut.feature].knots;
    cut.border =
        static_cast<std::uint8_t>(std::ranges::lower_bound(borders, border) - borders.begin());
  }
}

/// Appends a value for each of the old classes, and their mean for each new one.
void append_with_new_classes(std::span<const float> values, std::size_t old_classes,
                             std::size_t classes, std::vector<float>& to) {
  const float mean = std::reduce(values.begin(), values.end()) / static_cast<float>(old_classes);
  to.insert(to.end(), old_classes - values.size(), 0);
  to.insert(to.end(), values.begin(), values.end());
  to.insert(to.end(), classes - old_classes, mean);
}

void add_classes(std::size_t classes, Forest& forest) {
  const std::size_t old_classes = forest.biases.size();
  const std::vector<float> biases = std::exchange(forest.biases, {});
  append_with_new_classes(biases, old_classes, classes, forest.biases);
  for (float& bias : std::span(forest.biases).subspan(old_classes)) bias -= new_class_handicap;
  const std::vector<float> leaves = std::exchange(forest.leaves, {});
  for (std::size_t first = 0; first < leaves.size(); first += forest.width)
    append_with_new_classes(std::span(leaves).subspan(first, forest.width), old_classes, classes,
                            forest.leaves);
  forest.width = classes;
}

}  // namespace

TreeMember::TreeMember(Forest own_forest) : forest(std::move(own_forest)) {
  drop_unused_features(forest);
  for (float& value : forest.leaves) value = rounded_to_half(value);
}

MemberFacts TreeMember::facts() const {
  return {.kind = kind,
          .weights = forest.biases.size() + forest.leaves.size() + forest.features.statistics(),
          .trees = forest.trees()};
}

void TreeMember::lower(const Outputs& outputs, double share, Program& program) const {
  program.operations.emplace_back(forest);
  outputs.lower_head({1, outputs.count}, program);
  program.operations.emplace_back(Vote{{share}});
}

void TreeMember::write(Json& entry) const {
  entry["features"] = write_features(forest.features);
  entry["biases"] = forest.biases;
  std::vector<std::size_t> cuts;
  for (const TreeCut& cut : forest.cuts) cuts.insert(cuts.end(), {cut.feature, cut.border});
  entry["cuts"] = cuts;
  std::string halves;
  append_halves(forest.leaves, halves);
  entry["leaves"] = std::move(halves);
}

MemberPointer TreeMember::read(const Json& entry, const ModelParts& parts) {
  Forest forest{.features = read_features(entry.at("features"), parts.schema.inputs),
                .biases = entry.at("biases"),
                .width = leaf_width(parts.outputs),
                .leaves = read_halves(entry.at("leaves").get_ref<const std::string&>())};
  const std::vector<Curve>& curves = forest.features.curves;
  const std::string_view bad_cut = "a tree's cut names no border";
  const Json& cuts = entry.at("cuts");
  for (std::size_t i = 0; i < cuts.size(); i += 2) {
    const std::size_t feature = read_index(cuts.at(i), curves.size(), bad_cut);
    const std::size_t border =
        read_index(cuts.at(i + 1), std::min(curves[feature].knots.size(), most_borders), bad_cut);
    forest.cuts.push_back({static_cast<std::uint32_t>(feature), static_cast<std::uint8_t>(border)});
  }
  const bool are_finite =
      std::ranges::all_of(forest.biases, [](float bias) { return std::isfinite(bias); });
  model_format.expect(are_finite && forest.biases.size() == parts.outputs.count &&
                          forest.cuts.size() % tree_depth == 0 &&
                          forest.leaves.size() == forest.trees() * tree_leaves * forest.width,
                      "the leaves do not fit the trees");
  return std::make_shared<const TreeMember>(std::move(forest));
}

MemberPointer TreeMember::grow(const Member& old, const Schema& old_schema, const InputCells& cells,
                               Rows /*rows*/, const Outputs& outputs) {
  Forest forest = static_cast<const TreeMember&>(old).forest;
  // Without rows, no knot is added, and new labels only become gaps.
  forest.features =
      *grown_features(forest.features, old_schema.inputs, cells, {}, /*keeps_unused=*/true)
           .features;
  if (outputs.count > forest.biases.size()) add_classes(outputs.count, forest);
  return std::make_shared<const TreeMember>(std::move(forest));
}

void append_trees(const Forest& more, Forest& forest) {
  Features& features = forest.features;
  const auto first_feature = static_cast<std::uint32_t>(features.curves.size());
  for (const TreeCut& cut : more.cuts)
    forest.cuts.push_back({first_feature + cut.feature, cut.border});
  for (Curve curve : more.features.curves) {
    if (curve.cross) *curve.cross += features.crosses.size();
    features.curves.push_back(std::move(curve));
  }
  features.crosses.insert(features.crosses.end(), more.features.crosses.begin(),
                          more.features.crosses.end());
  forest.leaves.insert(forest.leaves.end(), more.leaves.begin(), more.leaves.end());
}

}  // namespace lasius::detail
