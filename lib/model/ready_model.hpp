#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "model/model_parts.hpp"
#include "program/runner.hpp"

namespace lasius::detail {

/// What a Model holds: its parts, and what follows from them.
class ReadyModel : public ModelParts {
 public:
  explicit ReadyModel(ModelParts parts);

  /// Of several targets. It has only what all of them share, the first target, and their summed
  /// facts.
  explicit ReadyModel(std::vector<Model> models);

  static Model make(ModelParts parts);
  /// Throws OptionError if the model has several targets.
  static const ReadyModel& of(const Model& model);

  /// Counts the cells of `rows` that the members do not take as they are.
  void count_replaced(const InputCells& cells, Rows rows, CellTally& tally) const;

  /// Row after row, the quantiles around these predictions. Call it as `Runner::outputs`.
  [[nodiscard]] std::vector<double> quantiles_around(std::span<const double> predictions,
                                                     const InputCells& cells, Rows rows,
                                                     std::span<const double> levels) const;

  /// Throws Error for a bad exposure. The rows of `cells` follow this many earlier ones.
  void check_exposures(const InputCells& cells, Rows rows, std::size_t earlier_rows = 0) const;

  std::vector<Column> columns;  ///< The user's inputs.
  Runner runner;
  Runner spread_runner;
  MemberFacts facts{};  ///< Of all members together, with the designs' shares of the whole.
  std::vector<std::size_t> layers;
  std::vector<Model> by_target;  ///< Empty with one target.

 private:
  /// Outside this range, an input's numbers make no difference. Beyond `margin` they count as far.
  struct UsualRange {
    double lowest;
    double highest;
    double margin;
  };

  void note_ranges(const LookUp& look_up);
  void add_counts(const MemberFacts& more);
  void sum_up_facts();

  std::map<std::size_t, UsualRange> ranges_;
};

/// What the names of one target's outputs end in: nothing, unless the whole model has several.
std::string suffix_of(const Model& own, const Model& whole);

/// Of the numbers that the predictor and the exports give.
std::vector<std::string> output_names_of(const Model& model);

/// The design with a use for each of the user's columns, where a text is a line if any word is
/// used.
Design for_user_inputs(Design design, std::span<const Column> inputs);

}  // namespace lasius::detail
