#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/text/text_index.hpp"
#include "lasius/dataset.hpp"

// Finding columns, and reading their cells.
namespace lasius::detail {

inline constexpr double gap = std::numeric_limits<double>::quiet_NaN();

/// What a table holds in place of an infinite input. It is above all others, and can be halved.
inline constexpr double greatest_number = std::numeric_limits<double>::max();

inline double held_finite(double cell) {
  return std::clamp(cell, -greatest_number, greatest_number);
}

/// For a message.
inline double as_given(double cell) {
  return std::abs(cell) == greatest_number ? cell * HUGE_VAL : cell;
}

/// Indices of rows. One may occur more than once.
using Rows = std::span<const std::size_t>;

std::vector<std::size_t> all_rows(const Dataset& data);

/// How many of the table's rows, at its end, are the user's own for validation.
std::size_t validation_rows_in(const Dataset& data);

/// A table like `data` with other cells. The sparse ones stay, and so must any texts.
Dataset with_columns(const Dataset& data, std::vector<Column> columns, const Roles& roles);

/// A categorical cell that is no gap, as an index.
inline std::size_t label_index(double cell) { return static_cast<std::size_t>(cell); }

/// The class with the highest score; the first wins a tie.
inline std::size_t highest(std::span<const double> scores) {
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

/// Whether a cell may stand in this column.
inline bool is_legal(const Column& column, double cell) {
  if (column.labels.empty() && column.type != ColumnType::categorical) return true;
  return std::isnan(cell) || (cell >= 0 && cell < static_cast<double>(column.labels.size()) &&
                              cell == std::floor(cell));
}

inline Column without_values(const Column& column) {
  return {.name = column.name,
          .type = column.type,
          .labels = column.type == ColumnType::text ? std::vector<std::string>{} : column.labels,
          .notation = column.notation};
}

/// Whether one can stand for the other. Numbers can be the seconds of times.
inline bool is_of_same_kind(const Column& one, const Column& other) {
  return one.type == other.type || (one.holds_numbers() && other.holds_numbers());
}

inline bool has_only_gaps(const Column& column) {
  return std::ranges::all_of(column.values, [](double cell) { return std::isnan(cell); });
}

/// The numbers that stood for gaps in the column's file, such as -999.
std::vector<double> gap_codes_of(const Column& column);

/// By its exact name, else by its name in any case.
std::optional<std::size_t> find_named(std::span<const Column> columns, std::string_view name);

/// Finds many columns by name, as `find_named` does, in constant time for each.
class ColumnIndex {
 public:
  ColumnIndex() = default;
  explicit ColumnIndex(std::span<const Column> columns);

  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

 private:
  TextIndex exact_;
  TextIndex folded_;
};

/// The place of each of `wanted` among `columns`: by its exact name, or else by its name in any
/// case, if that leaves no doubt. No column serves twice.
std::vector<std::optional<std::size_t>> match_columns(std::span<const Column> wanted,
                                                      std::span<const Column> columns);

/// By name, else by its number from 1. Throws OptionError, naming `option` and the columns.
std::size_t find_column(std::span<const Column> columns, std::string_view name,
                        std::string_view option);

inline bool has_target(const Roles& roles, const std::string& name) {
  return name == roles.target || std::ranges::count(roles.targets, name) > 0;
}

/// The columns that are neither ignored nor given a role.
std::vector<const Column*> input_columns(const Dataset& data);

/// The same without their values.
std::vector<Column> inputs_of(const Dataset& data);

/// Its trend, and two for each calendar cycle.
inline constexpr std::size_t inputs_of_time = 9;

/// How many of a dense network's inputs the column becomes.
inline std::size_t encoded_width(const Column& column) {
  if (column.type == ColumnType::categorical) return column.labels.size();
  return column.is_time() ? inputs_of_time : 1;
}

/// How many outputs a network needs for this target.
inline std::size_t output_count(const Column& target) {
  return target.holds_numbers() ? 1 : target.labels.size();
}

/// Set if the label is a boolean, as C, Python or R spells it.
std::optional<bool> truth_of_label(std::string_view label);

/// What a target's classes are to a program that has types: "boolean", "integer", "real" or "text".
std::string_view class_type_of(const Column& target);

/// For each label of `from`, its index in `to`, or a gap. Where nothing matches better, 1
/// matches 1.0, and blanks around a label do not count.
std::vector<double> match_labels(const Column& from, const Column& to);

/// Appends the cells of `source` in the terms of `column`. A label that it lacks is added to it, or
/// else becomes a gap.
void append_cells(const Column& source, bool adds_labels, Column& column);

/// The weight of each row of a table.
class RowWeights {
 public:
  explicit RowWeights(const Dataset& data)
      : weights_(data.roles().weight.empty() ? nullptr : &data.column(data.roles().weight).values) {
  }

  double operator[](std::size_t row) const { return weights_ != nullptr ? (*weights_)[row] : 1; }

 private:
  const std::vector<double>* weights_;
};

inline double total_weight(const RowWeights& weights, Rows rows) {
  double total = 0;
  for (const std::size_t row : rows) total += weights[row];
  return total;
}

/// Names two labels that differ only in case or in the blanks around them, if there are any.
std::optional<std::string> case_notice(std::span<const std::string> labels);

}  // namespace lasius::detail
