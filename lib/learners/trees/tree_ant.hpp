#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/function_ref.hpp"
#include "core/random.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "learners/trees/binned_rows.hpp"
#include "learners/trees/tree_plan.hpp"

namespace lasius::detail {

/// What all ants of a colony boost, and how.
struct BoostingTask {
  const BinnedRows& binned;
  TreePlan plan;
  Head head;
  std::size_t width;  ///< As in a Forest.
  AlignedVector<float> targets{};
  AlignedVector<float> weights{};  ///< 0 for the padding.
  AlignedVector<float> scores{};   ///< Before the first tree, with a column for each unit.
  std::vector<double> allowed{};   ///< For each feature, 1 if it may be cut, and else 0.
  std::vector<float> uniforms{};   ///< Random numbers, more than there are rows.
  std::vector<int> directions{};   ///< For each feature, that of its input.
};

struct Tree {
  std::array<TreeCut, tree_depth> cuts{};
  std::vector<float> leaves{};  ///< By unit and leaf.
  double held_out_gain = 0;     ///< By how much it lowers the summed loss of held-out rows.
  std::array<double, tree_depth> cut_gains{};  ///< The part of that which needs each cut.
};

/// Draws a feature for the cut after these.
using DrawFeature = FunctionRef<std::size_t(std::span<const TreeCut> earlier, Random& random)>;

/// The memory in which one tree is built. Ants take turns at it.
struct TreeRoom {
  /// What the search for one candidate's cut writes.
  struct Scratch {
    AlignedVector<float> histogram;
    std::vector<std::uint8_t> sampled_bins;
  };

  explicit TreeRoom(const BoostingTask& task);

  AlignedVector<std::uint8_t> leaves;
  AlignedVector<float> gradients;
  AlignedVector<float> curvatures;
  std::vector<double> gradient_sizes;  ///< The sum of each unit's absolute gradients.

  std::size_t sample_size = 0;
  std::vector<std::uint32_t> sampled_rows;
  std::vector<float> sampled_derivatives;
  std::vector<std::uint8_t> sampled_leaves;
  std::vector<Scratch> scratches;  ///< One for each candidate.
};

/// Boosts on one fold (Friedman, 2001). Each walk builds an oblivious tree on the gradient of the
/// loss, and adds it to the rows' scores. Use it inside Workers::run.
class TreeAnt {
 public:
  /// The task must outlive it.
  TreeAnt(const BoostingTask& task, const ExampleSplit& split, std::uint64_t key);

  void add_tree(DrawFeature draw, TreeRoom& room);
  /// Takes the trees after the first `count` out again.
  void keep_trees(std::size_t count, TreeRoom& room);

  [[nodiscard]] const std::vector<Tree>& trees() const { return trees_; }
  [[nodiscard]] float score(std::size_t unit, std::size_t example) const {
    return scores_[unit * rows_ + example];
  }

 private:
  [[nodiscard]] double if_shared(double nanoseconds) const;
  template <class Body>
  void for_each_block(const Body& body) const;
  void compute_gradients();
  [[nodiscard]] std::vector<std::size_t> draw_units();
  void draw_sample();
  [[nodiscard]] BestCut search(std::size_t feature, std::size_t level, std::uint64_t noise,
                               TreeRoom::Scratch& scratch) const;
  [[nodiscard]] TreeCut choose_cut(std::span<const TreeCut> earlier, DrawFeature draw);
  void place_rows(const Tree& tree, std::size_t begin, std::size_t end);
  [[nodiscard]] std::array<int, tree_depth> directions_in(const Tree& tree) const;
  void fit_leaves(Tree& tree);
  void add_to_scores(const Tree& tree, float sign);

  const BoostingTask& task_;
  std::size_t rows_;
  Random random_;
  std::vector<Tree> trees_;

  AlignedVector<std::uint8_t> roles_;
  AlignedVector<float> scores_;
  TreeRoom* room_ = nullptr;  ///< That of the current call.
};

}  // namespace lasius::detail
