#include "data/formats/column_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <unordered_map>
#include <utility>

#include "data/columns.hpp"
#include "data/formats/decimal_guess.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// It settles most comparisons without a look at the label.
struct SortKey {
  double value;
  std::uint64_t start;
  std::size_t label;
};

/// A number that sorts as the text's first eight bytes do.
std::uint64_t first_bytes(std::string_view text) {
  std::uint64_t bytes = 0;
  for (std::size_t i = 0; i < sizeof bytes; ++i)
    bytes = bytes << 8U | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
  return bytes;
}

/// Numbers by value, then words.
void sort_labels(Column& column) {
  std::vector<SortKey> order;
  order.reserve(column.labels.size());
  for (const std::string& label : column.labels)
    order.push_back({parse_number(label).value_or(HUGE_VAL), first_bytes(label), order.size()});
  std::ranges::sort(order, [&](const SortKey& a, const SortKey& b) {
    if (a.value != b.value) return a.value < b.value;
    if (a.start != b.start) return a.start < b.start;
    return column.labels[a.label] < column.labels[b.label];
  });
  std::vector<std::string> sorted;
  sorted.reserve(order.size());
  std::vector<double> new_index(order.size());
  for (const SortKey& key : order) {
    new_index[key.label] = static_cast<double>(sorted.size());
    sorted.push_back(std::move(column.labels[key.label]));
  }
  column.labels = std::move(sorted);
  for (double& value : column.values) {
    if (!std::isnan(value)) value = new_index[label_index(value)];
  }
}

bool is_code(double value) {
  return std::isnan(value) || (value >= 0 && value == std::floor(value));
}

/// Whether all of its numbers so far could be labels, like the first of 1, 2, 3, many.
bool has_few_whole_values(const Column& column) {
  std::set<double> seen;
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    seen.insert(value);
    if (value != std::floor(value) || seen.size() > most_numbers_as_labels) return false;
  }
  return true;
}

std::string_view unit_in(std::string_view text) {
  const std::string_view currency = currency_in(text);
  return currency.empty() ? split_unit(text).unit : currency;
}

}  // namespace

ColumnBuilder::ColumnBuilder(SourceColumn column, std::size_t likely_rows)
    : column_(std::move(column)),
      declared_(!column_.labels.empty()),
      remembering_(column_.is_target),
      times_(column_) {
  column_.values.reserve(likely_rows);
  for (std::string& label : std::exchange(column_.labels, {})) {
    if (label_indices_.insert(label, column_.labels.size()).second) {
      column_.labels.push_back(std::move(label));
    }
  }
}

/// False if the number could have either sign.
bool ColumnBuilder::settle_decimal(std::string_view number) {
  const bool has_sign = number.find_first_of(".,") != std::string_view::npos;
  if (!column_.decimal.is_open || !has_sign || !is_number(number)) return true;
  std::optional<char> sign = decimal_shown_by(number);
  if (!sign) {
    sign = usual_decimal(number, column_.separator);
    if (!sign || column_.notation.decimal.value_or(*sign) != sign) return false;
    took_thousands_ = number.find(',') != std::string_view::npos;
  }
  column_.decimal.sign = *sign;
  column_.decimal.is_open = false;
  return true;
}

bool ColumnBuilder::add_formatted(std::string_view text) {
  if (column_.notation.is_duration) return times_.add(text, column_);
  if (column_.guess.may_be_codes && has_leading_zero(text)) {
    if (std::ranges::all_of(column_.values, is_code)) return false;
    column_.guess.may_be_codes = false;
  }
  std::string& known_unit = column_.notation.unit;
  const std::string_view currency = currency_in(text);
  const Quantity quantity = currency.empty() ? split_unit(text) : Quantity{text, currency};
  const bool is_first_currency = known_unit.empty() && !currency.empty();
  if (!quantity.unit.empty() && !is_first_currency && !is_same_unit(quantity.unit, known_unit))
    return false;
  if (!settle_decimal(quantity.number)) return false;
  const auto number = parse_formatted(quantity.number, column_.decimal.sign);
  if (!number) return false;
  if (is_first_currency) known_unit = currency;
  if (remembering_) spellings_.try_emplace(*number, text);
  remembering_ = remembering_ && spellings_.size() <= most_numbers_as_labels;
  column_.values.push_back(*number);
  return true;
}

Notice ColumnBuilder::why_no_number(std::string_view text) const {
  if (column_.reads_times()) return times_.why_refused(text, column_);
  const std::string& known_unit = column_.notation.unit;
  const std::string_view unit = unit_in(text);
  if (!unit.empty() && !known_unit.empty() && !is_same_unit(unit, known_unit)) {
    return {.code = "mixed-units",
            .text = "has another unit than " + in_quotes(known_unit),
            .remedies = {{"categorical", "", "reads the column as labels"},
                         {"ignore", "", "leaves the column out"}}};
  }
  const bool is_quantity = is_number(known_unit.empty() ? text : split_unit(text).number);
  if (is_quantity && column_.decimal.is_open) {
    return {.code = "decimal-guess",
            .text = "may have a decimal sign, or one that marks thousands",
            .remedies = {{"decimal", ",", "takes a comma as the decimal sign"},
                         {"decimal", ".", "takes a point"}}};
  }
  if (is_quantity) {
    return {.code = "decimal-sign",
            .text = "has another decimal sign than the rest",
            .remedies = {{"decimal", "", "sets it"}}};
  }
  return {.code = "not-a-number",
          .text = "is not a finite number, and the column is numeric",
          .remedies = {{"missing", "", "makes it a gap"},
                       {"categorical", "", "reads the column as labels"},
                       {"ignore", "", "leaves the column out"}}};
}

std::optional<Notice> ColumnBuilder::add_other(std::string_view text) {
  if (column_.holds_numbers() && column_.unused) {
    add_gap();
    return std::nullopt;
  }
  if (column_.holds_numbers()) {
    if (column_.reads_times()) return why_no_number(text);
    if (const std::optional<double> infinity = infinity_in(text)) {
      column_.values.push_back(*infinity);
      return std::nullopt;
    }
    const bool starts_late = column_.blank && column_.guess.is_open && !remembering_;
    if (starts_late && !is_number(text) && has_only_gaps(column_) && times_.add(text, column_)) {
      column_.type = ColumnType::time;
      return std::nullopt;
    }
    const bool meant_as_number = is_broken_number(text) || is_number(text);
    const bool may_be_labels =
        (column_.guess.may_be_codes && has_leading_zero(text)) ||
        (column_.guess.may_turn_categorical && !meant_as_number && has_few_whole_values(column_));
    if (!may_be_labels && column_.fitness.is_fit()) return why_no_number(text);
    convert_to_labels();
  }
  if (add_label(text)) return std::nullopt;
  return Notice{.code = "undeclared-label", .text = "is not one of the declared labels"};
}

std::optional<Notice> ColumnBuilder::settle() {
  if (!column_.reads_times()) return std::nullopt;
  std::optional<Notice> problem = times_.settle(column_);
  return column_.unused ? std::nullopt : problem;
}

std::vector<Notice> ColumnBuilder::notices() const {
  std::vector<Notice> all;
  if (column_.unused) return all;
  if (times_.order_notice()) all.push_back(*times_.order_notice());
  if (!took_thousands_) return all;
  all.push_back({.code = "decimal-guess",
                 .text = fmt::format(
                     "in column {}, took the comma in a number like 1,234 as marking thousands",
                     in_quotes(column_.name)),
                 .column = column_.name,
                 .remedies = {{"decimal", ",", "takes it as decimal"}}});
  return all;
}

bool ColumnBuilder::add_label(std::string_view text) {
  std::optional<std::size_t> index = label_indices_.find(text);
  if (!index) {
    // An accent may be written in two ways. The label keeps the first.
    const std::string common = composed(text);
    if (declared_ && !label_indices_.find(common)) return false;
    const auto [found, is_new] = label_indices_.insert(common, column_.labels.size());
    if (is_new) column_.labels.emplace_back(text);
    if (common != text) label_indices_.insert(text, found);
    index = found;
  }
  column_.values.push_back(static_cast<double>(*index));
  return true;
}

void ColumnBuilder::add_gap() { column_.values.push_back(gap); }

bool ColumnBuilder::may_be_classes() const {
  if (column_.reads_times()) return false;
  if (spellings_.size() > most_numbers_as_labels) return false;
  const bool all_differ = spellings_.size() > 2 && spellings_.size() == column_.values.size();
  if (all_differ) return false;
  const auto is_whole = [](const auto& entry) { return entry.first == std::floor(entry.first); };
  return std::ranges::all_of(spellings_, is_whole);
}

void ColumnBuilder::convert_to_labels() {
  std::unordered_map<double, std::size_t> indices;
  for (double& value : column_.values) {
    if (std::isnan(value)) continue;
    const auto [entry, is_new] = indices.try_emplace(value, indices.size());
    if (is_new) {
      const auto spelt = spellings_.find(value);
      column_.labels.push_back(spelt != spellings_.end() ? spelt->second
                                                         : fmt::format("{}", value));
      label_indices_.insert(column_.labels.back(), entry->second);
    }
    value = static_cast<double>(entry->second);
  }
  column_.type = ColumnType::categorical;
}

Column ColumnBuilder::take_rows() {
  Column taken = without_values(column_);
  taken.labels = column_.labels;
  taken.values = column_.values;
  column_.values.clear();
  if (!declared_ && !column_.labels.empty()) {
    if (taken.type == ColumnType::categorical) sort_labels(taken);
    column_.labels.clear();
    label_indices_ = TextIndex();
  }
  return taken;
}

Column ColumnBuilder::finish() && {
  label_indices_ = TextIndex();
  if (column_.type == ColumnType::categorical && !declared_) sort_labels(column_);

  Notation& notation = column_.notation;
  if (!column_.holds_numbers()) notation = {.missing = std::move(notation.missing)};
  const bool has_sign =
      column_.holds_numbers() && !column_.reads_times() && !column_.decimal.is_open;
  if (has_sign && (column_.decimal.sign == ',' || column_.separator != ',')) {
    notation.decimal = column_.decimal.sign;
    notation.separator = column_.separator;
  }
  return std::move(column_);
}

}  // namespace lasius::detail
