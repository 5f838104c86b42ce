#include "data/known_target.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/sparse.hpp"
#include "data/splits.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"

namespace lasius::detail {

Dataset with_target(const Dataset& data, Column target) {
  const std::span<const Column> stored = stored_columns(data);
  std::vector<Column> columns(stored.begin(), stored.end());
  const std::size_t place = find_column(columns, target.name, "target");
  columns[place] = std::move(target);
  return with_columns(data, std::move(columns), data.roles());
}

Dataset with_known_classes(const Dataset& data, const Column& known) {
  const Column& target = data.target();
  if (!is_of_same_kind(target, known)) {
    fail("the target {} must be {}, as it was in training", in_quotes(target.name),
         known.holds_numbers() ? "numeric" : "categorical");
  }
  if (data.rows() == 0) fail("the table has no rows with a value for {}", in_quotes(target.name));
  if (rows_with_weight(data, all_rows(data)).empty()) fail("every row has the weight 0");
  const bool is_aligned =
      target.labels.size() >= known.labels.size() &&
      std::equal(known.labels.begin(), known.labels.end(), target.labels.begin());
  if (is_aligned) return data;

  Column aligned{.name = target.name, .type = target.type, .labels = known.labels};
  append_cells(target, /*adds_labels=*/true, aligned);
  return with_target(data, std::move(aligned));
}

std::vector<Notice> unknown_class_notices(const Dataset& data, const Column& known) {
  const Column& target = data.target();
  const auto others = std::span(target.labels).subspan(known.labels.size());
  if (others.empty()) return {};
  const auto rows = static_cast<std::size_t>(std::ranges::count_if(
      target.values, [&](double cell) { return label_index(cell) >= known.labels.size(); }));
  return {{.code = "unknown-class",
           .text = fmt::format("the model does not know the class of {}, and so cannot be right "
                               "there: {}",
                               amount_of(rows, "row"), quoted_list(others)),
           .column = target.name,
           .count = rows}};
}

std::vector<double> padded_outputs(std::vector<double> outputs, const Dataset& data,
                                   const Column& known) {
  const std::size_t own = output_count(known);
  const std::size_t all = output_count(data.target());
  if (own == all) return outputs;
  std::vector<double> padded(outputs.size() / own * all);
  for (std::size_t row = 0; row < outputs.size() / own; ++row) {
    std::copy_n(&outputs[row * own], own, &padded[row * all]);
  }
  return padded;
}

}  // namespace lasius::detail
