#include "lasius/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/sparse.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"
#include "data/word_lists.hpp"

namespace lasius {

using detail::fail;
using detail::in_quotes;

/// What a Dataset holds.
struct detail::Table {
  /// By the name of a column of text.
  using Words = std::map<std::string, std::shared_ptr<const WordLists>>;

  /// `known` has words that need not be split again.
  Table(std::vector<Column> given, std::optional<SparseCells> cells, const Roles& named,
        Reading how_read, Words known = {});

  static Dataset dataset_of(std::shared_ptr<const Table> table) {
    return Dataset(std::move(table));
  }
  static const Table& of(const Dataset& data) { return *data.table_; }

  /// The columns with all of their cells. Any thread may call it.
  const std::vector<Column>& full_columns() const;

  std::vector<Column> columns;
  std::optional<SparseCells> sparse;
  Roles roles;
  Reading reading;
  ColumnIndex index;
  Words words;
  std::size_t validation_rows = 0;

 private:
  void remove_rows_without_target();

  mutable std::mutex filling_;
  mutable std::vector<Column> filled_;
};

namespace {

void check_labels(const Column& column) {
  if (column.holds_numbers() && !column.labels.empty()) {
    fail("column {} is numeric, but has labels", in_quotes(column.name));
  }
  if (column.type != ColumnType::categorical) return;
  detail::TextIndex seen(column.labels.size());
  for (const std::string& label : column.labels) {
    if (!detail::is_utf8(label)) fail("a label of column {} is not UTF-8", in_quotes(column.name));
    if (!seen.insert(label, 0).second) {
      fail("column {} has the label {} twice", in_quotes(column.name), in_quotes(label));
    }
  }
}

void check_columns(const std::vector<Column>& columns, bool may_be_sparse) {
  if (columns.empty()) fail("a table needs at least one column");
  detail::TextIndex names(columns.size());
  std::size_t number = 0;
  for (const Column& column : columns) {
    ++number;
    if (column.name.empty() || !detail::is_utf8(column.name)) {
      fail("column {} needs a name in UTF-8", number);
    }
    if (!names.insert(column.name, number).second)
      fail("two columns are named {}", in_quotes(column.name));
    const bool is_sparse = may_be_sparse && column.values.empty();
    if (!is_sparse && column.values.size() != columns.front().values.size()) {
      fail("column {} has {} cells, but the first has {}", in_quotes(column.name),
           column.values.size(), columns.front().values.size());
    }
    check_labels(column);
    for (std::size_t row = 0; row < column.values.size(); ++row) {
      const bool lacks_texts = column.type == ColumnType::text && column.labels.empty();
      if (lacks_texts ? !std::isnan(column.values[row])
                      : !detail::is_legal(column, column.values[row])) {
        fail("row {} of column {} is {}, but must be the index of a label, or NaN for a gap",
             row + 1, in_quotes(column.name), column.values[row]);
      }
    }
  }
}

void settle_infinities(const Roles& roles, Column& column) {
  const auto infinite =
      std::ranges::find_if(column.values, [](double cell) { return std::isinf(cell); });
  if (infinite == column.values.end()) return;
  if (detail::has_target(roles, column.name) || column.name == roles.weight) {
    fail("row {} of column {} is {}, but a target or a weight must be finite",
         infinite - column.values.begin() + 1, in_quotes(column.name), *infinite);
  }
  for (double& cell : column.values) cell = detail::held_finite(cell);
}

void check_weights(const Column& weights) {
  if (!weights.holds_numbers()) {
    fail("the weight column {} must be numeric", in_quotes(weights.name));
  }
  const auto bad = std::ranges::find_if(weights.values, [](double w) { return !(w >= 0); });
  if (bad != weights.values.end()) {
    fail("row {} has the weight {}, but weights must be 0 or more",
         bad - weights.values.begin() + 1, *bad);
  }
}

void check_order(const Column& order, const Roles& roles) {
  if (!roles.group.empty()) {
    fail<OptionError>("give order or group, not both, since a group may span any times");
  }
  detail::require(order.name != roles.target, "order", in_quotes(order.name),
                  "another column than the target");
  if (order.labels.empty()) return;
  fail("the order column {} must hold numbers or dates, and has labels such as {}",
       in_quotes(order.name), in_quotes(order.labels.front()));
}

void remove_cells(const std::vector<bool>& removed, std::vector<double>& cells) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (!removed[row]) cells[kept++] = cells[row];
  }
  cells.resize(kept);
}

detail::SparseCells without_rows(const std::vector<bool>& removed,
                                 const detail::SparseCells& cells) {
  detail::SparseCells kept;
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    if (!removed[row]) kept.add_row(cells.row(row));
  }
  return kept;
}

Dataset from_rows(std::span<const double> inputs, Column target) {
  const std::size_t rows = target.values.size();
  if (rows == 0 || inputs.empty() || inputs.size() % rows != 0) {
    fail("{} input cells do not make {} rows of one width", inputs.size(), rows);
  }
  std::vector<Column> columns(inputs.size() / rows);
  for (std::size_t j = 0; j < columns.size(); ++j) {
    columns[j] = {.name = fmt::format("x{}", j + 1), .values = std::vector<double>(rows)};
  }
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      columns[j].values[row] = inputs[row * columns.size() + j];
    }
  }
  columns.push_back(std::move(target));
  return Dataset(std::move(columns), {.target = "y"});
}

}  // namespace

detail::Table::Table(std::vector<Column> given, std::optional<SparseCells> cells,
                     const Roles& named, Reading how_read, Words known)
    : columns(std::move(given)),
      sparse(std::move(cells)),
      reading(std::move(how_read)),
      words(std::move(known)) {
  check_columns(columns, sparse.has_value());
  index = ColumnIndex(columns);
  const auto exact_name = [&](const std::string& name, std::string_view role) {
    return name.empty() ? name : columns[find_column(columns, name, role)].name;
  };
  roles = {exact_name(named.target, "target"), exact_name(named.weight, "weight"),
           exact_name(named.group, "group"), exact_name(named.order, "order")};
  for (const std::string& name : named.targets) {
    const std::string exact = exact_name(name, "target");
    require(!has_target(roles, exact), "target", in_quotes(exact), "named once");
    roles.targets.push_back(exact);
  }
  if (!roles.targets.empty() && !roles.target.empty())
    fail<OptionError>("give target or targets, not both");
  if (roles.targets.size() == 1) roles.target = std::exchange(roles.targets, {}).front();
  for (Column& column : columns) settle_infinities(roles, column);
  if (!roles.order.empty()) check_order(columns[find_column(columns, roles.order, "order")], roles);
  if (!roles.target.empty()) remove_rows_without_target();
  // A table that is made from another gets that one's notices, and finds these again.
  std::erase_if(reading.notices, [](const Notice& notice) { return notice.code == "label-case"; });
  for (const Column& column : columns) {
    if (column.name == roles.weight) check_weights(column);
    if (column.type == ColumnType::text && !words.contains(column.name))
      words[column.name] = std::make_shared<const WordLists>(column.labels);
    if (column.type != ColumnType::categorical) continue;
    if (const auto twins = case_notice(column.labels)) {
      reading.notices.push_back(
          {.code = "label-case",
           .text = fmt::format("in column {}, {}", in_quotes(column.name), *twins),
           .column = column.name});
    }
  }
}

void detail::Table::remove_rows_without_target() {
  const Column& target = columns[find_column(columns, roles.target, "target")];
  const bool has_other_use = target.type == ColumnType::ignored || roles.target == roles.weight ||
                             roles.target == roles.group;
  require(!has_other_use, "target", in_quotes(roles.target), "a column that has no other use");
  require(target.type != ColumnType::text, "target", in_quotes(roles.target), "no free text");
  std::vector<bool> removed;
  removed.reserve(target.values.size());
  for (const double cell : target.values) removed.push_back(std::isnan(cell));
  const auto count = static_cast<std::size_t>(std::count(removed.begin(), removed.end(), true));
  if (count == 0) return;
  for (std::size_t row = 0; row < removed.size(); ++row) {
    if (removed[row]) reading.rows_without_target.push_back(row);
  }
  for (Column& column : columns) remove_cells(removed, column.values);
  if (sparse) sparse = without_rows(removed, *sparse);
  reading.notices.push_back({.code = "no-target",
                             .text = fmt::format("left out {} without a value for {}",
                                                 amount_of(count, "row"), in_quotes(roles.target)),
                             .column = roles.target,
                             .count = count});
}

const std::vector<Column>& detail::Table::full_columns() const {
  if (!sparse) return columns;
  const std::scoped_lock lock(filling_);
  if (!filled_.empty()) return filled_;
  const double cells = static_cast<double>(sparse->rows()) * static_cast<double>(columns.size());
  require_memory(cells * sizeof(double), "the table with its zeros");
  std::vector<Column> filled = columns;
  for (Column& column : filled) column.values.resize(sparse->rows());
  for (std::size_t row = 0; row < sparse->rows(); ++row) {
    for (const auto& [column, value] : sparse->row(row)) filled[column].values[row] = value;
  }
  filled_ = std::move(filled);
  return filled_;
}

Dataset::Dataset(std::vector<Column> columns, const Roles& roles, Reading reading)
    : table_(std::make_shared<const detail::Table>(std::move(columns), std::nullopt, roles,
                                                   std::move(reading))) {}

Dataset Dataset::classification(std::span<const double> inputs, std::span<const int> classes) {
  Column target{.name = "y", .type = ColumnType::categorical};
  std::map<int, double> indices;
  for (const int number : std::set(classes.begin(), classes.end())) {
    indices.emplace(number, indices.size());
    target.labels.push_back(std::to_string(number));
  }
  for (const int number : classes) target.values.push_back(indices[number]);
  return from_rows(inputs, std::move(target));
}

Dataset Dataset::regression(std::span<const double> inputs, std::span<const double> targets) {
  return from_rows(inputs, {.name = "y", .values = {targets.begin(), targets.end()}});
}

std::size_t Dataset::rows() const { return table_->columns.front().values.size(); }
const std::vector<Column>& Dataset::columns() const { return table_->full_columns(); }
const Roles& Dataset::roles() const { return table_->roles; }
const Reading& Dataset::reading() const { return table_->reading; }

const Column& Dataset::column(const std::string& name) const {
  const std::optional<std::size_t> named = table_->index.find(name);
  const std::size_t index =
      named ? *named : detail::find_column(table_->columns, name, "the column");
  const Column& stored = table_->columns[index];
  return stored.values.size() == rows() ? stored : columns()[index];
}

const Column& Dataset::target() const {
  if (!roles().target.empty()) return column(roles().target);
  if (!roles().targets.empty())
    fail<OptionError>("the table has several targets, and this takes one");
  for (const Notice& notice : reading().notices) {
    if (notice.code == "unclear-target") throw Error(notice);
  }
  fail("the table has no target column");
}

Task Dataset::task() const {
  return target().type == ColumnType::categorical ? Task::classification : Task::regression;
}

Dataset Dataset::for_target(const std::string& name) const {
  Roles own = roles();
  own.target = column(name).name;
  detail::require(detail::has_target(roles(), own.target), "target", in_quotes(name),
                  "one of the table's");
  own.targets.clear();
  std::vector<Column> columns = table_->columns;
  for (Column& other : columns) {
    if (other.name != own.target && detail::has_target(roles(), other.name))
      other.type = ColumnType::ignored;
  }
  return Dataset(std::make_shared<const detail::Table>(std::move(columns), table_->sparse, own,
                                                       Reading{}, table_->words));
}

Dataset Dataset::subset(std::span<const std::size_t> rows) const {
  for (const std::size_t row : rows)
    detail::require(row < this->rows(), "a row", row, "one of the table's");
  std::vector<Column> columns;
  for (const Column& whole : table_->columns) {
    Column& column = columns.emplace_back(detail::without_values(whole));
    column.labels = whole.labels;
    if (whole.values.empty()) continue;
    for (const std::size_t row : rows) column.values.push_back(whole.values[row]);
  }
  std::optional<detail::SparseCells> cells;
  if (table_->sparse) {
    cells.emplace();
    for (const std::size_t row : rows) cells->add_row(table_->sparse->row(row));
  }
  return Dataset(std::make_shared<const detail::Table>(std::move(columns), std::move(cells),
                                                       roles(), Reading{}, table_->words));
}

std::size_t Dataset::inputs() const {
  std::size_t count = 0;
  for (const Column* column : detail::input_columns(*this)) count += detail::encoded_width(*column);
  return count;
}

Dataset detail::sparse_dataset(std::vector<Column> columns, SparseCells cells, const Roles& roles,
                               Reading reading) {
  return derived_dataset(std::move(columns), std::move(cells), roles, std::move(reading), 0);
}

Dataset detail::derived_dataset(std::vector<Column> columns, std::optional<SparseCells> cells,
                                const Roles& roles, Reading reading, std::size_t validation_rows) {
  auto table =
      std::make_shared<Table>(std::move(columns), std::move(cells), roles, std::move(reading));
  table->validation_rows = validation_rows;
  return Table::dataset_of(std::move(table));
}

Dataset detail::with_columns(const Dataset& data, std::vector<Column> columns, const Roles& roles) {
  const Table& table = Table::of(data);
  auto made =
      std::make_shared<Table>(std::move(columns), table.sparse, roles, table.reading, table.words);
  made->validation_rows = table.validation_rows;
  return Table::dataset_of(std::move(made));
}

const detail::WordLists& detail::word_lists_of(const Dataset& data, const Column& column) {
  return *Table::of(data).words.at(column.name);
}

std::size_t detail::validation_rows_in(const Dataset& data) {
  return Table::of(data).validation_rows;
}

std::span<const Column> detail::stored_columns(const Dataset& data) {
  return Table::of(data).columns;
}

const detail::SparseCells* detail::sparse_cells(const Dataset& data) {
  const std::optional<SparseCells>& cells = Table::of(data).sparse;
  return cells ? &*cells : nullptr;
}

}  // namespace lasius
