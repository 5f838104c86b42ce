#include "model/model_parts.hpp"

#include <algorithm>
#include <iterator>
#include <numbers>

#include "program/runner.hpp"

namespace lasius::detail {

Program ModelParts::lowered() const {
  Program program{.outputs = outputs.count};
  for (const auto& [member, share] : members) member->lower(outputs, share, program);
  outputs.lower_link(program);
  adjustment.lower(outputs.is_logarithmic(), program);
  if (exposure) program.operations.emplace_back(Expose{*exposure});
  return program;
}

Program ModelParts::lowered_in_full(std::span<const double> levels) const {
  Program program = lowered();
  std::vector<Operation>& operations = program.operations;
  if (outputs.are_classes && !std::holds_alternative<Normalise>(operations.back()))
    operations.emplace_back(Normalise{});
  if (levels.empty()) return program;
  std::ranges::move(lowered_spread().operations, std::back_inserter(operations));
  operations.back() = quantiles_at(levels);  // in place of the spread's vote
  return program;
}

Program ModelParts::lowered_spread() const {
  if (!scatter.spread) return {1, {Forest{.biases = {0}}, Vote{{1}}}};
  Program program{.outputs = 1};
  scatter.spread->lower(Outputs{}, 1, program);
  return program;
}

Quantiles ModelParts::quantiles_at(std::span<const double> levels) const {
  Quantiles made{.scale = outputs.stabiliser(),
                 .trends = adjustment.trends,
                 .rises_are_shares = outputs.is_logarithmic(),
                 .lowest = scatter.lowest,
                 .highest = scatter.highest};
  for (const ResidualBand& band : scatter.residuals) {
    if (&band != scatter.residuals.data()) made.band_starts.push_back(band.least_prediction);
    for (const double level : levels) made.offsets.push_back(residual_at(band, level));
  }
  // Those of a logistic distribution whose deviation is 1.
  for (const double level : levels)
    made.deviations.push_back(std::log(level / (1 - level)) * std::numbers::sqrt3 /
                              std::numbers::pi);
  return made;
}

std::vector<double> ModelParts::answers(const Dataset& data, Rows rows) const {
  return Runner(lowered()).outputs({schema.inputs, data}, rows);
}

}  // namespace lasius::detail
