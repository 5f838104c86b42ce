#include "tuning/point_cells.hpp"

#include <algorithm>
#include <cmath>

#include "options/variable_spec.hpp"
#include "output/csv.hpp"
#include "tuning/run_output.hpp"

namespace lasius::cli {
namespace {

/// NaN if it is none of the variable's values.
double legal_value(const Variable& variable, const std::string& cell) {
  using Kind = Variable::Kind;
  if (variable.kind() == Kind::categorical) {
    const std::vector<std::string>& labels = variable.labels();
    const auto is_spelt = [&](const std::string& label) { return spells(cell, label); };
    auto found = std::ranges::find(labels, cell);
    if (found == labels.end()) found = std::ranges::find_if(labels, is_spelt);
    return found == labels.end() ? NAN : static_cast<double>(found - labels.begin());
  }
  const std::vector<double> numbers = read_numbers(cell);
  if (numbers.size() != 1) return NAN;
  const double value = numbers.front();
  bool is_legal =
      std::isfinite(value) && value >= variable.bounds().lower && value <= variable.bounds().upper;
  if (variable.kind() == Kind::ordered) is_legal = std::ranges::count(variable.values(), value) > 0;
  if (takes_whole_numbers(variable)) is_legal = is_legal && value == std::round(value);
  return is_legal ? value : NAN;
}

}  // namespace

std::vector<std::string> cells_of(const Space& space, std::span<const double> point) {
  std::vector<std::string> cells(space.size());
  for (std::size_t j = 0; j < space.size(); ++j) {
    if (applies(space, j, point)) cells[j] = csv_cell(value_text(space[j], point[j]));
  }
  return cells;
}

bool spells(const std::string& cell, const std::string& text) {
  return cell == text || cell == without_formulas(text) || cell == csv_cell(text);
}

std::optional<std::vector<double>> point_of(const Space& space,
                                            std::span<const std::string> cells) {
  std::vector<double> point;
  point.reserve(space.size());
  for (std::size_t j = 0; j < space.size(); ++j) point.push_back(legal_value(space[j], cells[j]));
  for (std::size_t j = 0; j < space.size(); ++j) {
    if (!applies(space, j, point)) point[j] = stand_in(space[j]);
    if (std::isnan(point[j])) return std::nullopt;
  }
  return point;
}

}  // namespace lasius::cli
