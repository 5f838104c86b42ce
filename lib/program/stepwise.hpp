#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "program/picked_rows.hpp"

// First layers that follow a row through small changes, at a cost that does not grow with its
// width.
namespace lasius::detail {

inline bool are_same_cells(double one, double other) {
  return one == other || (std::isnan(one) && std::isnan(other));
}

/// A row whose columns change between the cells of `from` and `to`, one in each step. Its rows are
/// those steps, and the first is `from` itself. A walk takes the cells of `to` in some turns, and
/// gives them back in the same turns. An enumeration visits all mixtures, in Gray's order.
struct WalkedCells {
  /// A bit for each turn, which is set where the enumeration has the cells of `to`.
  static std::size_t mixture_at(std::size_t step) { return step ^ step >> 1U; }

  [[nodiscard]] std::span<const Column> inputs() const { return columns; }

  [[nodiscard]] double at(std::size_t input, std::size_t step) const {
    const std::size_t turn = turn_of_input[input];
    if (enumerates)
      return turn < turns() && (mixture_at(step) >> turn & 1U) != 0 ? to[input] : from[input];
    return turn < step && step <= turn + turns() ? to[input] : from[input];
  }

  template <class Visit>
  void for_each_stored_cell(std::size_t step, const Visit& visit) const {
    for (std::size_t input = 0; input < columns.size(); ++input) visit(input, at(input, step));
  }

  [[nodiscard]] std::size_t turns() const { return turn_starts.size() - 1; }

  /// The inputs that differ from the step before.
  [[nodiscard]] std::span<const std::size_t> changed_at(std::size_t step) const {
    if (enumerates) return inputs_in(static_cast<std::size_t>(std::countr_zero(step)));
    return inputs_in(step <= turns() ? step - 1 : step - 1 - turns());
  }

  [[nodiscard]] std::span<const std::size_t> inputs_in(std::size_t turn) const {
    return std::span(changed).subspan(turn_starts[turn], turn_starts[turn + 1] - turn_starts[turn]);
  }

  std::span<const Column> columns;
  const double* from = nullptr;
  const double* to = nullptr;
  /// It does not matter for an input whose two cells are equal, or that nothing reads.
  std::vector<std::size_t> turn_of_input = std::vector<std::size_t>(columns.size());
  std::vector<std::size_t> changed{};  ///< Turn after turn.
  std::vector<std::size_t> turn_starts{0};
  bool enumerates = false;
};

/// A first layer at one step.
struct LayerState {
  AlignedVector<float> units{};
  std::vector<double> sums{};  ///< Of a forest's leaves.
  std::vector<std::uint8_t> bins{};
  std::vector<std::uint8_t> leaves{};
};

/// A changed cell takes its old rows of the table out of the sums, and puts its new ones in.
class StepwiseLookUp {
 public:
  /// The arguments must outlive it.
  StepwiseLookUp(const LookUp& look_up, const PackedOperation& packed);

  [[nodiscard]] LayerState first_state(const WalkedCells& cells) const;
  void take_step(const WalkedCells& cells, std::size_t step, LayerState& state) const;

  /// Picks the table's rows that depend on this input.
  template <class Cells>
  void pick(std::size_t input, const Cells& cells, std::size_t row, PickedRows& picked) const {
    const auto found = features_of_input_.find(input);
    if (found == features_of_input_.end()) return;
    const LookUp& own = found->second;
    pick_for_numbers(own, cells, row, picked);
    for (const Placed<Term>& term : own.terms) pick_for_term(term, cells.at(input, row), picked);
    pick_for_labels(own.labels, look_up_.crosses, cells, row, picked);
  }

 private:
  const LookUp& look_up_;
  const PackedOperation& packed_;
  std::unordered_map<std::size_t, LookUp> features_of_input_;
};

/// A changed cell flips only the cuts between its two bins, and each flip moves one tree's leaf.
class StepwiseForest {
 public:
  /// The arguments must outlive it.
  StepwiseForest(const Forest& forest, const PackedOperation& packed);

  [[nodiscard]] LayerState first_state(const WalkedCells& cells) const;
  void take_step(const WalkedCells& cells, std::size_t step, LayerState& state) const;

  /// Appends the features that depend on this input, and the tree of each cut on them.
  void add_dependents(std::size_t input, std::vector<std::size_t>& features,
                      std::vector<std::uint32_t>& trees) const;

  /// How many cuts on this input lie between two rows.
  [[nodiscard]] std::size_t flips_between(const LayerState& one, const LayerState& other,
                                          std::size_t input) const;

 private:
  struct Flip {
    std::uint32_t tree;
    std::uint8_t bit;
  };
  struct FeatureCuts {
    std::vector<Flip> flips;             ///< By border.
    std::vector<std::size_t> below_bin;  ///< For each bin, how many of them lie below it.
  };

  void move_to_bin(const WalkedCells& cells, std::size_t step, std::size_t feature,
                   LayerState& state) const;

  const Forest& forest_;
  const PackedOperation& packed_;
  std::vector<FeatureCuts> cuts_;
  std::unordered_map<std::size_t, std::vector<std::size_t>> features_of_input_;
};

}  // namespace lasius::detail
