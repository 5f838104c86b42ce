// The one reader behind every table: a format's rows go through a ColumnBuilder for each column.
#include "data/read.hpp"

#include <set>
#include <utility>

#include "core/checks.hpp"
#include "data/column_builder.hpp"
#include "data/columns.hpp"
#include "data/table_source.hpp"
#include "data/text.hpp"

namespace lasius {
namespace detail {
namespace {

class TableReader {
 public:
  TableReader(const std::filesystem::path& path, const Dialect& dialect,
              std::span<const Column> expected)
      : lines_(path),
        source_(is_arff(lines_) ? open_arff(lines_) : open_csv(lines_, dialect, expected)),
        columns_(source_->columns()) {
    rename_repeats();
  }

  /// The columns as they will be read. Their types may be changed before `read`.
  std::vector<Column>& columns() { return columns_; }

  void read(std::optional<std::size_t> possible_classes) {
    for (Column& column : columns_) {
      if (column.type != ColumnType::categorical) column.labels.clear();
      builders_.emplace_back(column);
    }
    if (possible_classes) builders_[*possible_classes].remember_spellings();
    std::vector<Cell> cells;
    while (source_->next(cells)) add_row(cells);
    if (builders_.front().column().values.empty()) fail("{}: the table has no rows", lines_.name());
  }

  ColumnBuilder& builder(std::size_t column) { return builders_[column]; }

  Dataset finish(const Roles& roles) && {
    if (stray_cells_ > 0) {
      notices_.push_back(fmt::format("ignored {} empty cell{} past the last column", stray_cells_,
                                     stray_cells_ == 1 ? "" : "s"));
    }
    std::vector<Column> columns;
    columns.reserve(builders_.size());
    for (ColumnBuilder& builder : builders_) columns.push_back(std::move(builder).finish());
    try {
      return Dataset(std::move(columns), roles, std::move(notices_));
    } catch (const OptionError&) {
      throw;
    } catch (const Error& error) {
      fail("{}: {}", lines_.name(), error.what());
    }
  }

 private:
  void rename_repeats() {
    std::set<std::string> taken;
    for (Column& column : columns_) {
      const std::string name = column.name;
      while (!taken.insert(column.name).second) column.name += fmt::format("_{}", taken.size() + 1);
      if (column.name != name) {
        notices_.push_back(fmt::format("{} names more than one column; column {} is called {}",
                                       in_quotes(name), taken.size(), in_quotes(column.name)));
      }
    }
  }

  void add_row(std::vector<Cell>& cells) {
    for (; cells.size() > builders_.size() && cells.back().text.empty(); ++stray_cells_) {
      cells.pop_back();
    }
    if (cells.size() != builders_.size()) {
      lines_.fail(fmt::format("the row has {} cell{}, but the table has {} columns", cells.size(),
                              cells.size() == 1 ? "" : "s", builders_.size()));
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (source_->is_gap(cells[i])) {
        builders_[i].add_gap();
      } else if (!builders_[i].add(cells[i].text)) {
        reject(i, cells[i].text);
      }
    }
  }

  void reject(std::size_t index, std::string_view text) {
    const bool numeric = columns_[index].type == ColumnType::numeric;
    if (numeric && spells_gap(text)) return builders_[index].add_gap();
    lines_.fail(fmt::format(
        "column {} ({}): {} is not {}", index + 1, in_quotes(columns_[index].name), in_quotes(text),
        numeric ? "a finite number, and the column is numeric" : "one of the declared labels"));
  }

  LineReader lines_;
  std::unique_ptr<TableSource> source_;
  std::vector<Column> columns_;
  std::vector<ColumnBuilder> builders_;
  std::vector<std::string> notices_;
  std::size_t stray_cells_ = 0;
};

/// Gives the columns the types that the options ask for, and returns the target's index.
std::size_t apply_options(const ReadOptions& options, std::vector<Column>& columns) {
  std::set<std::size_t> used;
  const auto set_type = [&](const std::string& name, std::string_view option, ColumnType type) {
    const std::size_t index = find_column(columns, name, option);
    columns[index].type = type;
    return index;
  };
  for (const auto& name : options.categorical)
    set_type(name, "categorical", ColumnType::categorical);
  for (const auto& name : options.ignore)
    used.insert(set_type(name, "ignore", ColumnType::ignored));
  if (!options.group.empty()) used.insert(set_type(options.group, "group", ColumnType::ignored));
  if (!options.weight.empty()) used.insert(set_type(options.weight, "weight", ColumnType::numeric));

  std::size_t target = columns.size() - 1;
  while (target > 0 && used.contains(target)) --target;
  if (!options.target.empty()) target = find_column(columns, options.target, "target");
  require(!used.contains(target), "target", in_quotes(columns[target].name),
          "a column that has no other use");
  if (columns[target].type == ColumnType::ignored) columns[target].type = ColumnType::categorical;
  if (options.task == Task::regression) columns[target].type = ColumnType::numeric;
  return target;
}

}  // namespace

Dataset read_expecting(const std::filesystem::path& path, const Dialect& dialect,
                       std::span<const Column> expected, const Roles& roles) {
  TableReader reader(path, dialect, expected);
  std::vector<Column>& columns = reader.columns();
  for (Column& column : columns) column.type = ColumnType::ignored;
  for (const Column& wanted : expected) {
    const auto index = find_named(columns, wanted.name);
    if (!index) fail("{}: the column {} is missing", path.string(), in_quotes(wanted.name));
    columns[*index].type = wanted.type;
  }
  reader.read(std::nullopt);
  return std::move(reader).finish(roles);
}

}  // namespace detail

Dataset read_dataset_like(const std::filesystem::path& path, const Dataset& example,
                          const Dialect& dialect) {
  std::vector<Column> expected;
  for (const Column& column : example.columns()) {
    if (column.type != ColumnType::ignored)
      expected.push_back({.name = column.name, .type = column.type});
  }
  return detail::read_expecting(path, dialect, expected,
                                {example.roles().target, example.roles().weight});
}

Dataset read_dataset(const std::filesystem::path& path, const ReadOptions& options) {
  detail::TableReader reader(path, options.dialect, {});
  const std::size_t target = detail::apply_options(options, reader.columns());
  const Roles roles{reader.columns()[target].name, options.weight, options.group};
  reader.read(target);
  detail::ColumnBuilder& classes = reader.builder(target);
  if (classes.column().type == ColumnType::numeric &&
      (options.task ? options.task == Task::classification : classes.looks_like_classes())) {
    classes.convert_to_labels();
  }
  return std::move(reader).finish(roles);
}

}  // namespace lasius
