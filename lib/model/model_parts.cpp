#include "model/model_parts.hpp"

#include "program/runner.hpp"

namespace lasius::detail {

Program ModelParts::lowered() const {
  Program program{.outputs = outputs.count};
  for (const auto& [member, share] : members) member->lower(outputs, share, program);
  outputs.lower_link(program);
  adjustment.lower(outputs.is_logarithmic(), program);
  return program;
}

std::vector<double> ModelParts::answers(const Dataset& data, Rows rows) const {
  return Runner(lowered()).outputs({schema.inputs, data}, rows);
}

}  // namespace lasius::detail
