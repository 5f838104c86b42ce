#include "data/columns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <unordered_map>

#include "core/checks.hpp"
#include "data/sparse.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// Empty also for a code so long that a double cannot tell it from its neighbours.
std::optional<double> value_of_label(std::string_view label) {
  constexpr double first_inexact = 0x1p53;
  if (const std::optional<bool> truth = truth_of_label(label)) return *truth ? 1 : 0;
  const std::optional<double> value = parse_number(label);
  return value && std::abs(*value) < first_inexact ? value : std::nullopt;
}

/// Fills the gaps among `indices` where a label of `to` is the same once both are spelt so.
void match_by_text(const Column& from, const Column& to, std::string (*spell)(std::string_view),
                   std::vector<double>& indices) {
  TextIndex by_text(to.labels.size());
  for (std::size_t i = 0; i < to.labels.size(); ++i) by_text.insert(spell(to.labels[i]), i);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (!std::isnan(indices[i])) continue;
    if (const auto found = by_text.find(spell(from.labels[i])))
      indices[i] = static_cast<double>(*found);
  }
}

std::string composed_without_blanks(std::string_view label) { return composed(trim_cell(label)); }

/// Fills the gaps among `indices` where a label of `to` spells the same number.
void match_by_value(const Column& from, const Column& to, std::vector<double>& indices) {
  std::unordered_map<double, std::size_t> by_value;
  for (std::size_t i = 0; i < to.labels.size(); ++i) {
    if (const auto value = value_of_label(to.labels[i])) by_value.emplace(*value, i);
  }
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto value = std::isnan(indices[i]) ? value_of_label(from.labels[i]) : std::nullopt;
    const auto found = value ? by_value.find(*value) : by_value.end();
    if (found != by_value.end()) indices[i] = static_cast<double>(found->second);
  }
}

}  // namespace

std::optional<bool> truth_of_label(std::string_view label) {
  if (label == "true" || label == "True" || label == "TRUE") return true;
  if (label == "false" || label == "False" || label == "FALSE") return false;
  return std::nullopt;
}

std::string_view class_type_of(const Column& target) {
  std::set<double> values;
  std::size_t booleans = 0;
  std::size_t integers = 0;
  for (const std::string& label : target.labels) {
    const std::optional<double> value = value_of_label(label);
    const bool is_code = has_leading_zero(label) || label.starts_with('+');
    if (target.notation.is_text || is_code || (!value && !is_digits(label))) return "text";
    if (value && !values.insert(*value).second) return "text";
    booleans += truth_of_label(label) ? 1U : 0U;
    integers += is_digits(label.substr(label.starts_with('-') ? 1 : 0)) ? 1U : 0U;
  }
  if (booleans > 0) return booleans == target.labels.size() ? "boolean" : "text";
  return integers == target.labels.size() ? "integer" : "real";
}

std::vector<std::size_t> all_rows(const Dataset& data) {
  std::vector<std::size_t> rows(data.rows());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

std::optional<std::size_t> find_named(std::span<const Column> columns, std::string_view name) {
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) {
    found =
        std::ranges::find(columns, folded(name), [](const Column& c) { return folded(c.name); });
  }
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

ColumnIndex::ColumnIndex(std::span<const Column> columns)
    : exact_(columns.size()), folded_(columns.size()) {
  for (std::size_t c = 0; c < columns.size(); ++c) {
    exact_.insert(columns[c].name, c);
    folded_.insert(folded(columns[c].name), c);
  }
}

std::optional<std::size_t> ColumnIndex::find(std::string_view name) const {
  const std::optional<std::size_t> found = exact_.find(name);
  return found ? found : folded_.find(folded(name));
}

std::vector<std::optional<std::size_t>> match_columns(std::span<const Column> wanted,
                                                      std::span<const Column> columns) {
  TextIndex by_name(columns.size());
  for (std::size_t c = 0; c < columns.size(); ++c) by_name.insert(columns[c].name, c);
  std::vector<std::optional<std::size_t>> places;
  std::vector<bool> is_taken(columns.size());
  for (const Column& column : wanted) {
    if (const auto& place = places.emplace_back(by_name.find(column.name))) is_taken[*place] = true;
  }
  if (std::ranges::count(places, std::optional<std::size_t>()) == 0) return places;

  struct Namesakes {
    std::vector<std::size_t> wanted;
    std::vector<std::size_t> free;
  };
  std::unordered_map<std::string, Namesakes> by_folded_name;
  for (std::size_t w = 0; w < wanted.size(); ++w) {
    if (!places[w]) by_folded_name[folded(wanted[w].name)].wanted.push_back(w);
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (!is_taken[c]) by_folded_name[folded(columns[c].name)].free.push_back(c);
  }
  for (const auto& [name, namesakes] : by_folded_name) {
    if (namesakes.wanted.size() == 1 && namesakes.free.size() == 1)
      places[namesakes.wanted.front()] = namesakes.free.front();
  }
  return places;
}

std::vector<double> gap_codes_of(const Column& column) {
  std::vector<double> codes;
  if (!column.holds_numbers() || column.is_time() || !column.notation.missing) return codes;
  for (const std::string& word : *column.notation.missing) {
    if (const std::optional<double> code = parse_number(trim(word))) codes.push_back(*code);
  }
  return codes;
}

std::size_t find_column(std::span<const Column> columns, std::string_view name,
                        std::string_view option) {
  if (const auto index = find_named(columns, name)) return *index;
  const double number = parse_number(trim(name)).value_or(0);
  if (number >= 1 && number <= static_cast<double>(columns.size()) &&
      number == std::floor(number)) {
    return static_cast<std::size_t>(number) - 1;
  }
  std::vector<std::string> names;
  for (const Column& column : columns) names.push_back(column.name);
  fail<OptionError>("{} is {}, but must be a number from 1 to {} or a column's name: {}", option,
                    in_quotes(name), columns.size(), quoted_list(names));
}

std::vector<const Column*> input_columns(const Dataset& data) {
  const Roles& roles = data.roles();
  std::vector<const Column*> inputs;
  for (const Column& column : stored_columns(data)) {
    if (column.type != ColumnType::ignored && !has_target(roles, column.name) &&
        column.name != roles.weight && column.name != roles.group) {
      inputs.push_back(&column);
    }
  }
  return inputs;
}

std::vector<Column> inputs_of(const Dataset& data) {
  std::vector<Column> inputs;
  for (const Column* column : input_columns(data)) inputs.push_back(without_values(*column));
  return inputs;
}

std::vector<double> match_labels(const Column& from, const Column& to) {
  std::vector<double> indices(from.labels.size(), gap);
  if (from.labels == to.labels) {
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
  }
  match_by_text(from, to, composed, indices);
  if (std::ranges::none_of(indices, [](double index) { return std::isnan(index); })) return indices;
  match_by_text(from, to, composed_without_blanks, indices);
  match_by_value(from, to, indices);
  return indices;
}

void append_cells(const Column& source, bool adds_labels, Column& column) {
  std::vector<double> labels = match_labels(source, column);
  for (const double cell : source.values) {
    if (column.holds_numbers() || std::isnan(cell)) {
      column.values.push_back(cell);
      continue;
    }
    double& label = labels[label_index(cell)];
    if (adds_labels && std::isnan(label)) {
      label = static_cast<double>(column.labels.size());
      column.labels.push_back(source.labels[label_index(cell)]);
    }
    column.values.push_back(label);
  }
}

std::optional<std::string> case_notice(std::span<const std::string> labels) {
  TextIndex seen(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (const auto [twin, is_new] = seen.insert(folded(labels[i]), i); !is_new) {
      const bool by_blanks = trim_cell(labels[twin]) == trim_cell(labels[i]);
      return fmt::format("{} and {} differ only in {}, and are kept apart", in_quotes(labels[twin]),
                         in_quotes(labels[i]), by_blanks ? "blanks" : "case");
    }
  }
  return std::nullopt;
}

}  // namespace lasius::detail
