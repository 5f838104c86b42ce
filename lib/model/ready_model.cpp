#include "model/ready_model.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace lasius::detail {

ReadyModel::ReadyModel(ModelParts parts) : ModelParts(std::move(parts)) {
  Program program = lowered();
  const std::vector<bool> is_read = inputs_read_by(program, schema.inputs.size());
  for (std::size_t input = 0; input < is_read.size(); ++input)
    schema.inputs[input].unused = !is_read[input];
  for (const Operation& operation : program.operations) {
    if (const auto* look_up = std::get_if<LookUp>(&operation)) note_ranges(*look_up);
  }
  runner = Runner(std::move(program));
  sum_up_facts();
}

Model ReadyModel::make(ModelParts parts) {
  return Model(std::make_shared<const ReadyModel>(std::move(parts)));
}

/// The first feature of an input gives its range.
void ReadyModel::note_ranges(const LookUp& look_up) {
  for (const auto& [line, first_row] : look_up.lines) {
    if (line.scale.has_limits())
      ranges_.emplace(line.input, UsualRange{line.scale.lowest, line.scale.highest, 0});
  }
  for (const auto& [curve, first_row] : look_up.curves) {
    if (curve.cycle || curve.knots.size() < 2) continue;
    const double half_range = curve.knots.back() / 2 - curve.knots.front() / 2;
    ranges_.emplace(curve.input, UsualRange{curve.knots.front(), curve.knots.back(), half_range});
  }
}

void ReadyModel::sum_up_facts() {
  for (const auto& [member, share] : members) {
    const MemberFacts own = member->facts();
    if (facts.networks == 0) facts.hidden = own.hidden;
    facts.weights += own.weights;
    facts.networks += own.networks;
    facts.trees += own.trees;
    facts.lookup_networks += own.lookup_networks;
    for (const Design& design : own.designs) facts.designs.emplace_back(design).share *= share;
  }
  layers = {0};
  for (const Column& input : schema.inputs) layers.front() += encoded_width(input);
  layers.insert(layers.end(), facts.hidden.begin(), facts.hidden.end());
  layers.push_back(outputs.count);
}

void ReadyModel::count_replaced(const InputCells& cells, Rows rows, CellTally& tally) const {
  cells.count_unknown_labels(rows, tally);
  for (const auto& entry : ranges_) {
    const std::size_t input = entry.first;
    const UsualRange& range = entry.second;
    const auto is_far = [&](std::size_t row) {
      const double number = cells.at(input, row);
      const bool is_outside =
          number < range.lowest - range.margin || number > range.highest + range.margin;
      return is_outside && !adjustment.follows(input, number);
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(rows, is_far));
    tally.add_clipped(input, {range.lowest, range.highest, count});
  }
}

}  // namespace lasius::detail
