#include "program/program.hpp"

#include <utility>

namespace lasius::detail {
namespace {

LabelPositions positions_of(const Curve& curve) {
  LabelPositions labels{curve.input, curve.cross, {}, curve.knots.size(), /*interpolates=*/true};
  for (const float number : curve.by_label) labels.positions.push_back(curve.position_of(number));
  return labels;
}

LabelPositions positions_of(const Embedding& embedding) {
  LabelPositions labels{embedding.input, {}, {}, embedding.rows, /*interpolates=*/false};
  for (const std::uint32_t row : embedding.row_of_label)
    labels.positions.push_back(static_cast<float>(row));
  labels.positions.push_back(0);
  return labels;
}

void mark_inputs(const LookUp& look_up, std::vector<bool>& is_read) {
  const auto mark = [&](const auto& list) {
    for (const auto& placed : list) is_read[placed.feature.input] = true;
  };
  mark(look_up.curves);
  mark(look_up.values);
  mark(look_up.terms);
  mark(look_up.lines);
  mark(look_up.waves);
  mark(look_up.labels);
  for (const Cross& cross : look_up.crosses) is_read[cross.first] = is_read[cross.second] = true;
}

}  // namespace

LookUp look_up_of(const Features& features) {
  LookUp look_up{.crosses = features.crosses};
  std::size_t row = 0;
  for (const Curve& curve : features.curves) {
    if (curve.by_label.empty()) {
      look_up.curves.push_back({curve, row});
    } else {
      look_up.labels.push_back({positions_of(curve), row});
    }
    row += curve.rows();
  }
  for (const Embedding& embedding : features.embeddings) {
    if (embedding.numbers.empty()) {
      look_up.labels.push_back({positions_of(embedding), row});
    } else {
      look_up.values.push_back({embedding, row});
    }
    row += embedding.rows;
  }
  for (const Term& term : features.terms) look_up.terms.push_back({term, row++});
  return look_up;
}

std::vector<bool> inputs_read_by(const Program& program, std::size_t inputs) {
  std::vector<bool> is_read(inputs);
  for (const Operation& operation : program.operations) {
    if (const auto* look_up = std::get_if<LookUp>(&operation)) mark_inputs(*look_up, is_read);
    if (const auto* forest = std::get_if<Forest>(&operation)) {
      const std::vector<ColumnUse> uses = forest->features.uses(inputs);
      for (std::size_t input = 0; input < inputs; ++input)
        is_read[input] = is_read[input] || uses[input] != ColumnUse::unused;
    }
    if (const auto* expose = std::get_if<Expose>(&operation)) is_read[expose->input] = true;
    if (const auto* follow = std::get_if<FollowTrends>(&operation)) {
      for (const Trend& trend : follow->trends) is_read[trend.input] = true;
    }
  }
  return is_read;
}

std::vector<std::size_t> slots_of(std::span<const Column> inputs) {
  std::vector<std::size_t> slots;
  std::size_t numbers = 0;
  std::size_t labels = 0;
  for (const Column& input : inputs) slots.push_back(input.holds_numbers() ? numbers++ : labels++);
  return slots;
}

}  // namespace lasius::detail
