#include "learners/blend/growth.hpp"

#include <cmath>

#include "learners/blend/learners.hpp"

namespace lasius::detail {
namespace {

/// The inputs, each followed by the labels that these rows bring.
std::vector<Column> with_new_labels(std::vector<Column> inputs, const Dataset& data, Rows rows) {
  const InputCells known(inputs, data);
  std::vector<Column> grown = inputs;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    if (inputs[input].type != ColumnType::categorical || known.column_of(input) == nullptr)
      continue;
    const Column& column = *known.column_of(input);
    std::vector<bool> is_new(column.labels.size());
    for (const std::size_t row : rows) {
      const double cell = column.values[row];
      if (!std::isnan(cell) && std::isnan(known.at(input, row))) is_new[label_index(cell)] = true;
    }
    for (std::size_t label = 0; label < is_new.size(); ++label) {
      if (is_new[label]) grown[input].labels.push_back(column.labels[label]);
    }
  }
  return grown;
}

}  // namespace

ModelParts grown_for(const ModelParts& old, const Dataset& data, Rows rows) {
  ModelParts grown{.schema = {with_new_labels(old.schema.inputs, data, rows), old.schema.target},
                   .outputs = old.outputs,
                   .adjustment = old.adjustment};
  grown.schema.target.labels = data.target().labels;
  grown.outputs.count = output_count(grown.schema.target);
  grown.adjustment.resize(grown.outputs.count);
  const InputCells cells(grown.schema.inputs, data);
  for (const auto& [member, share] : old.members) {
    grown.members.push_back(
        {learner_of(*member).grow(*member, old.schema, cells, rows, grown.outputs), share});
  }
  grown.scatter = old.scatter;
  if (MemberPointer& spread = grown.scatter.spread)
    spread = learner_of(*spread).grow(*spread, old.schema, cells, rows, grown.outputs);
  return grown;
}

}  // namespace lasius::detail
