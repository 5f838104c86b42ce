#include "python/binding/cells.hpp"

#include <cmath>

#include "data/memory/arrow.hpp"
#include "data/memory/typed_columns.hpp"
#include "model/model_file.hpp"
#include "model/ready_model.hpp"
#include "python/binding/options.hpp"

namespace lasius::python {
namespace {

using namespace py::literals;

/// From a lasius._tables.Column.
Column column_of(const py::handle& given) {
  Column column{.name = given.attr("name").cast<std::string>(),
                .type = given.attr("is_time").cast<bool>() ? ColumnType::time : ColumnType::numeric,
                .values = items_of<double>(given.attr("values")),

                .notation = {.has_zone = given.attr("has_zone").cast<std::optional<bool>>(),
                             .is_duration = given.attr("is_duration").cast<bool>()}};
  if (given.attr("labels").is_none()) return column;
  column.type = ColumnType::categorical;
  column.labels = given.attr("labels").cast<std::vector<std::string>>();
  column.notation.is_text =
      given.attr("is_text").cast<bool>() && detail::class_type_of(column) != "text";
  return column;
}

/// Its inputs must have their types by now.
Dataset dataset_of(Cells cells, std::vector<Notice> notices) {
  std::vector<Column> columns = std::move(cells.inputs);
  for (Column& column : cells.others) {
    if (column.name == cells.roles.group) column.type = ColumnType::ignored;
    columns.push_back(std::move(column));
  }
  const Reading reading{.notices = std::move(notices)};
  if (!cells.sparse) return Dataset(std::move(columns), cells.roles, reading);
  // The first column must have a cell for each row.
  const std::vector<double> blank(cells.sparse->starts.size() - 1);
  if (columns.empty())
    columns.push_back({.name = " ", .type = ColumnType::ignored, .values = blank});
  detail::SparseCells sparse = add_sparse_columns(*cells.sparse, cells.sparse_names, columns);
  return detail::sparse_dataset(std::move(columns), std::move(sparse), cells.roles, reading);
}

std::optional<ColumnType> given_type(const ReadOptions& options, const std::string& name) {
  if (std::ranges::count(options.ignore, name) > 0) return ColumnType::ignored;
  if (std::ranges::count(options.categorical, name) > 0) return ColumnType::categorical;
  if (std::ranges::count(options.numeric, name) > 0) return ColumnType::numeric;
  if (std::ranges::count(options.text, name) > 0) return ColumnType::text;
  return std::nullopt;
}

/// No column of an array is left out, but it may be free text.
Column as_text_if_so(Column column, std::size_t sampled_rows, std::vector<Notice>& notices) {
  if (column.type != ColumnType::categorical) return column;
  std::vector<Notice> own;
  Column guessed = detail::with_guessed_use(column, /*is_first=*/false, sampled_rows, own);
  if (guessed.type != ColumnType::text) return column;
  notices.push_back(own.front());
  return guessed;
}

std::optional<double> plain_cell(const py::handle& cell, const Column& input) {
  const bool is_float = PyFloat_Check(cell.ptr());
  if (cell.is_none() || (is_float && std::isnan(PyFloat_AS_DOUBLE(cell.ptr())))) return NAN;
  const bool is_whole = PyLong_CheckExact(cell.ptr());
  if (input.type == ColumnType::numeric) {
    const double number = is_float || is_whole ? PyFloat_AsDouble(cell.ptr()) : NAN;
    if (PyErr_Occurred() == nullptr && std::isfinite(number)) return number;
  } else if (input.type == ColumnType::categorical &&
             (is_whole || PyUnicode_CheckExact(cell.ptr()))) {
    const auto text = py::reinterpret_steal<py::object>(PyObject_Str(cell.ptr()));
    Py_ssize_t size = 0;
    if (const char* bytes = text ? PyUnicode_AsUTF8AndSize(text.ptr(), &size) : nullptr) {
      const auto label = std::ranges::find(input.labels, std::string_view(bytes, size));
      if (label != input.labels.end()) return static_cast<double>(label - input.labels.begin());
    }
  }
  PyErr_Clear();
  return std::nullopt;
}

}  // namespace

py::tuple read_arrow(const py::capsule& capsule) {
  if (std::string_view(capsule.name()) != "arrow_array_stream")
    throw py::type_error("expected an Arrow stream");
  const detail::ArrowTable table =
      detail::read_arrow(*capsule.get_pointer<detail::ArrowArrayStream>());
  py::list columns;
  for (const auto& [column, is_guessed, problem] : table.columns) {
    const bool has_labels = column.type == ColumnType::categorical && problem.empty();
    columns.append(py::dict("name"_a = column.name, "values"_a = bytes_of(column.values),
                            "labels"_a = has_labels ? py::cast(column.labels) : py::none(),
                            "is_time"_a = column.is_time(), "has_zone"_a = column.notation.has_zone,
                            "is_duration"_a = column.notation.is_duration,
                            "guesses_type"_a = is_guessed, "guesses_use"_a = is_guessed,
                            "problem"_a = problem));
  }
  return py::make_tuple(table.rows, columns);
}

std::shared_ptr<Cells> cells_of(const py::object& table) {
  auto cells = std::make_shared<Cells>();
  for (const py::handle given : table.attr("inputs")) {
    cells->inputs.push_back(column_of(given));
    cells->latitudes.push_back(
        {given.attr("guesses_type").cast<bool>(), given.attr("guesses_use").cast<bool>()});
  }
  const auto add_role = [&](const char* role, std::string& name) {
    if (table.attr(role).is_none()) return;
    name = cells->others.emplace_back(column_of(table.attr(role))).name;
  };
  for (const py::handle given : table.attr("targets"))
    cells->roles.targets.push_back(cells->others.emplace_back(column_of(given)).name);
  add_role("weight", cells->roles.weight);
  add_role("group", cells->roles.group);

  read_options(table.attr("options"), options_of(cells->reading));
  cells->roles.order = cells->reading.order;
  if (const py::object sparse = table.attr("sparse"); !sparse.is_none()) {
    cells->sparse = {items_of<std::int64_t>(sparse.attr("starts")),
                     items_of<std::int64_t>(sparse.attr("columns")),
                     items_of<double>(sparse.attr("values"))};
    cells->sparse_names = sparse.attr("names").cast<std::vector<std::string>>();
  }
  return cells;
}

Dataset training_table(Cells cells) {
  std::vector<Notice> notices;
  const std::size_t sampled = detail::sampled_rows_for(cells.inputs.size() + cells.others.size());
  for (std::size_t c = 0; c < cells.inputs.size(); ++c) {
    Column& column = cells.inputs[c];
    Latitude latitude = cells.latitudes[c];
    const Dialect& dialect = cells.reading.dialect;
    column = detail::with_listed_gaps(std::move(column), dialect.missing);
    if (const std::optional<ColumnType> type = given_type(cells.reading, column.name)) {
      column = detail::with_given_type(std::move(column), *type, dialect, notices);
      latitude = {};
    }
    if (latitude.type)
      column = detail::with_guessed_type(std::move(column), sampled, dialect, notices);
    const bool is_needed =
        column.labels.empty() && (cells.inputs.size() == 1 || column.name == cells.roles.order);
    if (latitude.use && !is_needed)
      column = detail::with_guessed_use(std::move(column), c == 0, sampled, notices);
    if (latitude.type && !latitude.use) column = as_text_if_so(std::move(column), sampled, notices);
    if (column.type == ColumnType::categorical)
      column = detail::with_sorted_labels(std::move(column));
  }
  return dataset_of(std::move(cells), std::move(notices));
}

Dataset table_for(std::span<const Column> inputs, Cells cells) {
  std::vector<Notice> notices;
  const std::vector<std::optional<std::size_t>> places =
      detail::match_columns(cells.inputs, inputs);
  for (std::size_t c = 0; c < cells.inputs.size(); ++c) {
    cells.inputs[c] = detail::as_input(std::move(cells.inputs[c]), inputs[places[c].value()],
                                       cells.reading.dialect, notices);
  }
  return dataset_of(std::move(cells), std::move(notices));
}

Dataset validation_table(const Dataset& data, Cells cells) {
  const std::vector<Column> inputs = detail::inputs_of(data);
  const detail::ColumnIndex known(inputs);
  std::erase_if(cells.inputs, [&](const Column& column) { return !known.find(column.name); });
  return table_for(inputs, std::move(cells));
}

std::vector<std::optional<std::size_t>> find_inputs(const Model& model,
                                                    const std::vector<std::string>& names) {
  std::vector<Column> columns;
  columns.reserve(names.size());
  for (const std::string& name : names) columns.push_back({.name = name});
  return detail::match_columns(model.inputs(), columns);
}

std::optional<std::vector<double>> plain_cells(const Model& model,
                                               const std::vector<std::string>& names,
                                               const py::list& rows) {
  const std::vector<Column>& inputs = model.inputs();
  const std::vector<std::optional<std::size_t>> places = find_inputs(model, names);
  std::vector<double> cells;
  cells.reserve(rows.size() * inputs.size());
  for (const py::handle given : rows) {
    const auto row = given.cast<py::list>();
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      std::optional<double> cell;
      if (inputs[input].unused) {
        cell = NAN;
      } else if (const std::optional<std::size_t>& place = places[input]) {
        cell = plain_cell(row[*place], inputs[input]);
      }
      if (!cell) return std::nullopt;
      cells.push_back(*cell);
    }
  }
  return cells;
}

}  // namespace lasius::python
