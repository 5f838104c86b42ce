#include "learners/rates.hpp"

#include <algorithm>
#include <utility>

#include "data/sparse.hpp"
#include "model/exposure.hpp"

namespace lasius::detail {
namespace {

const Column& exposure_column(const Dataset& data, const std::string& name) {
  const std::vector<const Column*> inputs = input_columns(data);
  const std::size_t place = find_column(stored_columns(data), name, "exposure");
  const Column* column = &stored_columns(data)[place];
  const bool fits = std::ranges::count(inputs, column) > 0 && column->type == ColumnType::numeric &&
                    !column->values.empty() && column->name != data.roles().order;
  require(fits, "exposure", in_quotes(name), "a numeric column that has no other use");
  return *column;
}

Dataset rate_table(const Dataset& data, const Column& exposure) {
  const std::span<const Column> stored = stored_columns(data);
  std::vector<Column> columns(stored.begin(), stored.end());
  Roles roles = data.roles();
  if (roles.weight.empty()) {
    for (roles.weight = "weight"; find_named(columns, roles.weight);) roles.weight += '_';
    columns.push_back({.name = roles.weight, .values = std::vector(data.rows(), 1.0)});
  }
  const auto cells_of = [&](const std::string& name) -> std::vector<double>& {
    return columns[find_column(columns, name, "the column")].values;
  };
  std::vector<double>& targets = cells_of(roles.target);
  std::vector<double>& weights = cells_of(roles.weight);
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const double cell = exposure.values[row];
    check_exposure(cell, exposure.name, row);
    if (cell == 0 && targets[row] != 0) {
      fail("row {} has the exposure 0, and yet {:g} for {}", row + 1, targets[row],
           in_quotes(roles.target));
    }
    if (cell > 0) targets[row] /= cell;
    weights[row] *= cell;
  }
  std::ranges::fill(cells_of(exposure.name), gap);
  return with_columns(data, std::move(columns), roles);
}

}  // namespace

Rates::Rates(const Dataset& data, const std::string& exposure)
    : data_(data),
      exposure_(exposure_column(data, exposure)),
      table_(rate_table(data, exposure_)) {}

void Rates::restore(Rows rows, const Goal& goal, Fit& fitted) const {
  fitted.parts.exposure = find_named(fitted.parts.schema.inputs, exposure_.name);
  HeldOut held = fitted.scored;
  for (std::size_t i = 0; i < held.rows.size(); ++i)
    held.outputs[i] *= exposure_.values[held.rows[i]];
  fitted.validate_on(std::move(held), data_, rows, goal);
}

}  // namespace lasius::detail
