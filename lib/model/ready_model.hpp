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

  static Model make(ModelParts parts);
  static const ReadyModel& of(const Model& model) { return *model.ready_; }

  /// Counts the cells of `rows` that the members do not take as they are.
  void count_replaced(const InputCells& cells, Rows rows, CellTally& tally) const;

  Runner runner;
  MemberFacts facts{};  ///< Of all members together, with the designs' shares of the whole.
  std::vector<std::size_t> layers;

 private:
  /// Outside this range, an input's numbers make no difference. Beyond `margin` they count as far.
  struct UsualRange {
    double lowest;
    double highest;
    double margin;
  };

  void note_ranges(const LookUp& look_up);
  void sum_up_facts();

  std::map<std::size_t, UsualRange> ranges_;
};

}  // namespace lasius::detail
