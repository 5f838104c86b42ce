#include "options/costs_flag.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lasius/dataset.hpp"

namespace lasius::cli {
namespace {

/// A column of actual classes, then a column of costs for each predicted class.
Costs read_costs_file(const std::string& path, const std::vector<std::string>& classes) {
  const Dataset table =
      read_dataset(path, {.target = "1",
                          .task = Task::classification,
                          .dialect = {.header = true, .missing = std::vector<std::string>{}}});
  const Column& actual = table.target();
  Costs costs;
  for (const std::string& label : classes) {
    const auto index = std::ranges::find(actual.labels, label) - actual.labels.begin();
    const auto row = std::ranges::find(actual.values, static_cast<double>(index));
    if (row == actual.values.end())
      throw Error(fmt::format("{}: class '{}' has no row", path, label));
    costs.emplace_back();
    for (const std::string& predicted : classes) {
      const auto columns = std::span(table.columns()).subspan(1);
      const auto column = std::ranges::find(columns, predicted, &Column::name);
      if (column == columns.end() || !column->holds_numbers()) {
        throw Error(fmt::format("{}: class '{}' has no column of numbers", path, predicted));
      }
      costs.back().push_back(column->values[static_cast<std::size_t>(row - actual.values.begin())]);
    }
  }
  return costs;
}

}  // namespace

void CostsFlag::take_over(Option& option) {
  option.help += ": a CSV\nfile with labels, or '0,1;5,0' in the order that inspect shows";
  option.read = [this](const Value& value) { given_ = value; };
}

std::string CostsFlag::file() const {
  const bool names_file = given_ && given_->text.find(';') == std::string::npos;
  return names_file ? given_->text : "";
}

Costs CostsFlag::for_classes(const std::vector<std::string>& classes) const {
  if (!given_) return {};
  if (!file().empty()) return read_costs_file(file(), classes);
  TrainOptions training;
  Options declared = options_of(training);
  option_named(declared, "costs").read(*given_);
  return training.costs;
}

}  // namespace lasius::cli
