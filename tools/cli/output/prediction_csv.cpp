#include "output/prediction_csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "output/csv.hpp"
#include "report/printable.hpp"

namespace lasius::cli {
namespace {

std::string number_cell(double number) {
  return std::isnan(number) ? "" : fmt::format("{}", number);
}

std::string probability_cell(double probability) {
  return std::isnan(probability) ? "" : fmt::format("{:.8g}", probability);
}

}  // namespace

std::vector<std::string> TargetColumns::headings(const std::string& name,
                                                 const Predictions& predictions) const {
  std::vector<std::string> cells{name};
  if (!predictions.lower.empty()) cells.insert(cells.end(), {"lower", "upper"});
  if (with_probabilities) {
    for (const std::string& label : classes) cells.push_back("p_" + label);
  }
  for (const double level : predictions.quantile_levels)
    cells.push_back(fmt::format("q_{}", level));
  if (!predictions.bases.empty()) {
    cells.emplace_back("base");
    for (const std::string& input : inputs) cells.push_back("c_" + input);
  }
  for (std::string& cell : cells) cell += target.empty() ? "" : '_' + target;
  return cells;
}

void TargetColumns::add_cells(const Predictions& predictions, std::size_t row,
                              std::vector<std::string>& cells) const {
  if (probability_of) {
    cells.push_back(probability_cell(probabilities(predictions, row)[*probability_of]));
  } else {
    cells.push_back(classes.empty() ? number_cell(predictions.values[row])
                                    : predictions.labels[row]);
  }
  if (!predictions.lower.empty()) {
    cells.insert(cells.end(),
                 {number_cell(predictions.lower[row]), number_cell(predictions.upper[row])});
  }
  if (with_probabilities) {
    for (const double p : probabilities(predictions, row)) cells.push_back(probability_cell(p));
  }
  for (const double quantile : row_of(predictions.quantiles, row, predictions))
    cells.push_back(number_cell(quantile));
  for (const double base : row_of(predictions.bases, row, predictions))
    cells.push_back(number_cell(base));
  for (const double value : row_of(predictions.contributions, row, predictions))
    cells.push_back(number_cell(value));
}

std::string PredictionCsv::header(const Predictions& predictions,
                                  std::span<const WrittenColumn> kept) const {
  std::vector<std::string> cells;
  for (std::size_t t = 0; t < targets.size(); ++t)
    std::ranges::move(targets[t].headings(name, of_target(predictions, t)),
                      std::back_inserter(cells));
  std::vector<std::string> names;
  for (const WrittenColumn& column : kept) names.push_back(column.name);
  const bool is_taken = std::ranges::count(cells, name) + std::ranges::count(names, name) > 1;
  if (is_taken && name != PredictionCsv().name) {
    throw OptionError(
        fmt::format("--prediction-name is '{}', which is the heading of another column", name));
  }
  return joined(std::move(cells), names);
}

std::string PredictionCsv::line(const Predictions& predictions, std::size_t row,
                                std::span<const WrittenColumn> kept) const {
  std::vector<std::string> cells;
  for (std::size_t t = 0; t < targets.size(); ++t)
    targets[t].add_cells(of_target(predictions, t), row, cells);
  std::vector<std::string> copied;
  for (const WrittenColumn& column : kept) copied.push_back(column.cells[row]);
  return joined(std::move(cells), copied);
}

std::string PredictionCsv::types(const Predictions& predictions, std::size_t kept) const {
  std::string letters;
  for (std::size_t t = 0; t < targets.size(); ++t) {
    letters += targets[t].classes.empty() || targets[t].probability_of ? 'n' : 't';
    letters.append(targets[t].headings(name, of_target(predictions, t)).size() - 1, 'n');
  }
  return letters.insert(kept_first ? 0 : letters.size(), kept, 's');
}

std::string PredictionCsv::empty_line(const Predictions& predictions) const {
  return csv_line(std::vector<std::string>(types(predictions).size()));
}

std::string PredictionCsv::joined(std::vector<std::string> cells,
                                  const std::vector<std::string>& kept) const {
  cells.insert(kept_first ? cells.begin() : cells.end(), kept.begin(), kept.end());
  if (for_terminal) std::ranges::transform(cells, cells.begin(), printable);
  return csv_line(cells, for_converter ? quoted_cell : csv_cell);
}

}  // namespace lasius::cli
