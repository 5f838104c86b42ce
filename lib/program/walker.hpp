#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "core/function_ref.hpp"
#include "program/stepwise.hpp"

namespace lasius::detail {

using StepwiseLayer = std::variant<std::monostate, StepwiseLookUp, StepwiseForest>;

/// A program whose first layers follow small changes. The inputs must outlive it.
struct StepwiseProgram {
  StepwiseProgram(Program whole, std::span<const Column> own_inputs);
  StepwiseProgram(const StepwiseProgram&) = delete;
  StepwiseProgram& operator=(const StepwiseProgram&) = delete;

  /// One for each operation, like the layers.
  [[nodiscard]] std::vector<LayerState> states_at(std::span<const double> cells) const;

  std::span<const Column> inputs;
  std::vector<std::size_t> owners;  ///< Of each input, among the user's columns.
  std::vector<bool> is_read;
  PackedProgram packed;
  std::vector<StepwiseLayer> layers;
};

/// A row of the background, or one that is explained.
struct WalkEnd {
  std::vector<double> cells;        ///< One for each input.
  std::vector<std::size_t> filled;  ///< The inputs whose cells are not 0.
  std::vector<LayerState> states{};

  void fill(std::size_t input, double cell) {
    cells[input] = cell;
    if (cell != 0) filled.push_back(input);
  }
};

/// Turns one row into another column by column, and credits each column with what its steps do to
/// the outputs. One thread uses it at a time.
class Walker {
 public:
  /// The program must outlive it.
  explicit Walker(const StepwiseProgram& program);

  /// How many of the columns that the program reads have different cells.
  std::size_t differences(const WalkEnd& from, const WalkEnd& to);

  /// Goes there and back, in an order that only the key decides. That is exact for all interactions
  /// of two columns. Returns the outputs at each step.
  std::span<const double> walk(const WalkEnd& from, const WalkEnd& to, std::uint64_t key);

  /// Visits all mixtures of the two rows, which is exact.
  void enumerate(const WalkEnd& from, const WalkEnd& to);

  /// Adds this share of each column's credit for one output, by the last walk or enumeration.
  void credit(std::size_t output, double share, std::span<double> values) const;

 private:
  /// Gives each column whose cells differ a turn, by rising rank.
  void plan(const WalkEnd& from, const WalkEnd& to,
            FunctionRef<std::uint64_t(std::size_t column)> rank_of);
  void take_steps(const WalkEnd& from, std::size_t count);
  void credit_mixtures(std::size_t output, double share, std::span<double> values) const;

  const StepwiseProgram& program_;
  std::size_t width_;
  WalkedCells cells_;
  std::vector<LayerState> states_;
  AlignedVector<float> scratch_;
  std::vector<std::pair<std::uint64_t, std::size_t>> ranked_;
  std::vector<std::size_t> steps_;
  std::vector<double> outputs_;
};

}  // namespace lasius::detail
