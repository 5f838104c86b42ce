#include "model/schema.hpp"

#include <utility>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {

Schema schema_of(const Dataset& data, Rows rows) {
  const Column& target = data.target();
  const std::string name = in_quotes(target.name);
  if (rows.empty()) fail("the table has no rows with a value for {}", name);
  if (data.inputs() == 0) fail("the table has no input columns besides {}", name);
  if (data.task() == Task::classification && target.labels.size() < 2)
    fail("the target {} has one class, so there is nothing to learn", name);
  std::vector<Column> inputs = inputs_of(data);
  for (Column& input : inputs) {
    if (input.type != ColumnType::text) continue;
    const Column& texts = data.column(input.name);
    input.words = word_lists_of(data, texts).vocabulary(texts, rows);
  }
  return {with_word_inputs(std::move(inputs)), without_values(target)};
}

}  // namespace lasius::detail
