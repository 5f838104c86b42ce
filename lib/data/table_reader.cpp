#include "data/table_reader.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/numbers.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

/// Whether all of its numbers so far could be labels, like the first of 1, 2, 3, many.
bool has_few_whole_values(const Column& column) {
  std::set<double> seen;
  for (const double value : column.values) {
    if (!std::isnan(value) && seen.insert(value).second &&
        (value != std::floor(value) || seen.size() > 20))
      return false;
  }
  return true;
}

}  // namespace

TableReader::TableReader(LineReader lines, const Dialect& dialect, std::span<const Column> expected)
    : lines_(std::move(lines)), source_(open_table(lines_, dialect, expected)) {
  if (columns().size() > most_columns)
    fail("{}: the table is past the limit of 100,000 columns", lines_.name());
  rename_repeats();
  for (const SourceColumn& column : columns()) named_.push_back({.name = column.name});
}

std::size_t TableReader::find(std::string_view name, std::string_view option) const {
  return find_column(named_, name, option);
}

std::optional<std::size_t> TableReader::find(std::string_view name) const {
  return find_named(named_, name);
}

void TableReader::rename_repeats() {
  std::set<std::string> taken;
  for (Column& column : columns()) {
    const std::string name = column.name;
    while (!taken.insert(column.name).second) column.name += fmt::format("_{}", taken.size() + 1);
    if (column.name != name && source_->reading.notices.size() < 20) {
      notify(fmt::format("{} names more than one column; column {} is called {}", in_quotes(name),
                         taken.size(), in_quotes(column.name)));
    }
  }
}

/// Between commas, a quoted 1,234 is nearly always a thousand and more.
void TableReader::settle_decimal(const SourceColumn& column) {
  const std::string doubt =
      fmt::format("in column {}, a number like 1,234 may have a decimal comma or mark thousands",
                  in_quotes(column.name));
  if (source_->reading.dialect.separator != ',')
    fail("{}: {}; give --decimal , or --decimal .", lines_.name(), doubt);
  notify(doubt + "; took thousands, and --decimal , takes the other");
}

void TableReader::read(std::optional<std::size_t> possible_classes) {
  const double cells =
      static_cast<double>(source_->likely_rows) * static_cast<double>(columns().size());
  const std::size_t reserved = 16 * cells < memory_limit() ? source_->likely_rows : 0;
  for (SourceColumn& column : columns()) {
    if (column.type != ColumnType::categorical) column.labels.clear();
    if (column.type == ColumnType::numeric && column.decimal_in_doubt) settle_decimal(column);
    if (column.type == ColumnType::numeric && column.point_in_doubt) {
      notify(
          fmt::format("in column {}, took the point in a number like 1.234 as decimal; --decimal , "
                      "takes it as marking thousands",
                      in_quotes(column.name)));
    }
    builders_.emplace_back(column, reserved);
  }
  if (possible_classes) builders_[*possible_classes].remember_spellings();
  for (std::vector<Cell> row; source_->next(row); ++rows_) {
    add_row(row);
    if (rows_ % 1'024 == 0)
      require_memory(8 * static_cast<double>(rows_ * row.size()), lines_.name());
  }
  if (rows_ == 0) fail("{}: the table has no rows", lines_.name());
}

void TableReader::add_row(std::vector<Cell>& cells) {
  bool stray = false;
  for (; cells.size() > builders_.size() && cells.back().text.empty(); stray = true)
    cells.pop_back();
  stray_cells_ += stray ? 1 : 0;
  if (cells.size() != builders_.size()) {
    lines_.fail(fmt::format("the row has {} cell{}, but the table has {} columns", cells.size(),
                            cells.size() == 1 ? "" : "s", builders_.size()));
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    ColumnBuilder& builder = builders_[i];
    if (builder.column().type != ColumnType::numeric || !builder.add_number(cells[i].text))
      add_odd_cell(i, cells[i]);
  }
}

/// Any cell but a number in a numeric column.
void TableReader::add_odd_cell(std::size_t index, const Cell& cell) {
  ColumnBuilder& builder = builders_[index];
  const SourceColumn& column = builder.column();
  const auto refuse = [&](std::string_view problem) {
    lines_.fail(fmt::format("column {} ({}): {} {}", index + 1, in_quotes(column.name),
                            in_quotes(cell.text), problem));
  };
  if (source_->is_gap(cell)) return builder.add_gap();
  if (column.type == ColumnType::numeric) {
    if (spells_missing_number(cell.text) || spells_gap(cell.text) || !column.unfit.empty())
      return builder.add_gap();
    if (!column.may_turn_categorical || is_broken_number(cell.text) || is_number(cell.text) ||
        !has_few_whole_values(column)) {
      refuse(is_number(cell.text) ? "has another decimal sign than the rest; --decimal sets it"
                                  : "is not a finite number, and the column is numeric; mend it, "
                                    "or use --categorical or --ignore");
    }
    builder.convert_to_labels();
  }
  if (!builder.add_label(cell.text)) refuse("is not one of the declared labels");
  if (column.labels.size() > most_labels && column.type == ColumnType::categorical &&
      column.unfit.empty()) {
    refuse("is past the limit of 10,000 labels in a column; leave it out with --ignore");
  }
}

Dataset TableReader::finish(const Roles& roles) && {
  std::vector<std::string>& notices = source_->reading.notices;
  if (stray_cells_ > 0) {
    notices.push_back(fmt::format("ignored empty cells past the last column, in {} row{}",
                                  stray_cells_, stray_cells_ == 1 ? "" : "s"));
  }
  std::vector<Column> built;
  built.reserve(builders_.size());
  for (ColumnBuilder& builder : builders_) {
    const std::string unfit = builder.column().unfit;
    Column& column = built.emplace_back(std::move(builder).finish());
    if (column.type == ColumnType::categorical && column.labels.size() > most_labels &&
        unfit.empty()) {
      fail("{}: column {} is past the limit of 10,000 labels", lines_.name(),
           in_quotes(column.name));
    }
    if (unfit.empty()) continue;
    const bool numeric = std::exchange(column.type, ColumnType::ignored) == ColumnType::numeric;
    if (unfit == "empty") continue;
    notices.push_back(fmt::format("left out column {}, which looks like {}; --{} keeps it",
                                  in_quotes(column.name), unfit,
                                  numeric ? "numeric" : "categorical"));
  }
  try {
    return Dataset(std::move(built), roles, std::move(source_->reading));
  } catch (const OptionError&) {
    throw;
  } catch (const Error& error) {
    fail("{}: {}", lines_.name(), error.what());
  }
}

}  // namespace lasius::detail
