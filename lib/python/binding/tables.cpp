// Tables, training and models.
#include <pybind11/stl/filesystem.h>

#include "data/memory/arrow.hpp"
#include "data/memory/typed_columns.hpp"
#include "lasius/explanation.hpp"
#include "lasius/shipping.hpp"
#include "learners/blend/learners.hpp"
#include "model/model_file.hpp"
#include "model/ready_model.hpp"
#include "python/binding/interpreter.hpp"
#include "python/binding/options.hpp"
#include "python/binding/pages.hpp"
#include "python/binding/sparse_rows.hpp"
#include "python/binding/waiting.hpp"

namespace lasius::python {
namespace {

using namespace py::literals;

/// What a column's own type leaves to the guesses.
struct Latitude {
  bool type = false;  ///< Whether its text may spell numbers or times.
  bool use = false;   ///< Whether it may be an id or free text.
};

/// The cells of a table, before they are given their types.
struct Cells {
  std::vector<Column> inputs;
  std::vector<Latitude> latitudes;  ///< Of each input.
  std::vector<Column> others;       ///< The target, the weights and the groups.
  Roles roles;
  ReadOptions reading;
  std::optional<SparseRows> sparse;  ///< In place of `inputs`, like the next.
  std::vector<std::string> sparse_names;
};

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

/// From a capsule of Arrow's C stream interface, to the rows and the fields of each column.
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

/// From a lasius._tables.Table.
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

/// `cells` has these inputs under their own names, but perhaps not the unused ones.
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

TrainOptions train_options_of(const py::dict& given) {
  TrainOptions options;
  read_options(given, options_of(options));
  if (const auto method = value_of(given, "method")) read_method(*method).apply(options.solver);
  if (const auto path = value_of(given, "checkpoint")) options.checkpoint = path->text;
  read_option(given, "resume", options.resume);
  return options;
}

py::dict measures_of(const Metrics<double>& metrics) {
  if (std::isnan(metrics.accuracy)) {
    py::dict measures("rmse"_a = metrics.rmse, "mae"_a = metrics.mae, "r2"_a = metrics.r2);
    if (!std::isnan(metrics.deviance)) measures["deviance"] = metrics.deviance;
    return measures;
  }
  return py::dict("accuracy"_a = metrics.accuracy,
                  "balanced_accuracy"_a = metrics.balanced_accuracy,
                  "macro_f1"_a = metrics.macro_f1, "log_loss"_a = metrics.log_loss,
                  "roc_auc"_a = metrics.roc_auc);
}

py::dict scores_of(const Trained& trained) {
  py::dict scores = measures_of(trained.validation.metrics);
  scores["held_out"] = trained.validation.held_out;
  const auto add = [&](const char* key, const std::optional<StricterScore>& stricter) {
    if (stricter)
      scores[key] = py::dict(**measures_of(stricter->metrics), "column"_a = stricter->column);
  };
  add("unseen_groups", trained.unseen_groups);
  add("latest_rows", trained.latest_rows);
  return scores;
}

/// Runs `use` on the table that `make` gives, and warns of the notices of both.
template <class Make, class Use>
auto with_table(const py::object& table, const Make& make, const Use& use,
                const RunOptions& run = {}, const py::object& progress = py::none()) {
  const auto work = [cells = cells_of(table), make, use](const RunOptions& options) {
    const Dataset data = make(std::move(*cells));
    return std::pair(data.notices(), use(data, options));
  };
  auto [notices, answer] = result_of(work, run, progress);
  warn_of(notices);
  warn_of(answer.notices);
  return std::move(answer);
}

auto maker_for(const Model& model) {
  return [model](Cells cells) { return table_for(model.inputs(), std::move(cells)); };
}

/// `cells` has all columns of the training table `data`, which may have left some out.
Dataset validation_table(const Dataset& data, Cells cells) {
  const std::vector<Column> inputs = detail::inputs_of(data);
  const detail::ColumnIndex known(inputs);
  std::erase_if(cells.inputs, [&](const Column& column) { return !known.find(column.name); });
  return table_for(inputs, std::move(cells));
}

struct TrainedWithPages : Trained {
  std::vector<std::string> pages{};  ///< One for each target.

  [[nodiscard]] std::span<const Trained> parts() const {
    const Trained* whole = this;
    return by_target.empty() ? std::span(whole, 1) : std::span(by_target);
  }
};

/// Returns the model, and the scores and the report of each target.
py::tuple train_model(const py::object& table, const py::object& validation, const py::dict& given,
                      std::optional<Model> start, const py::object& progress) {
  const std::shared_ptr<Cells> held_out = validation.is_none() ? nullptr : cells_of(validation);
  TrainOptions options = train_options_of(given);
  options.from = std::move(start);
  const auto use = [options, held_out, recipe = given["recipe_text"].cast<std::string>()](
                       const Dataset& data, const RunOptions& run) {
    TrainOptions own = options;
    own.solver.run = run;
    if (held_out) own.validate_on = validation_table(data, std::move(*held_out));
    TrainedWithPages trained{train(data, own)};
    for (const Trained& part : trained.parts())
      trained.pages.push_back(page_of_training(data, own, part, recipe));
    return trained;
  };
  std::function<Dataset(Cells)> make = training_table;
  if (options.from) make = maker_for(*options.from);
  const TrainedWithPages trained = with_table(table, make, use, options.solver.run, progress);
  py::list scores;
  for (const Trained& part : trained.parts()) scores.append(scores_of(part));
  return py::make_tuple(trained.model, scores, trained.pages);
}

py::dict predict_rows(const Model& model, const py::object& table, const py::object& background,
                      const py::dict& given) {
  PredictOptions options;
  read_option(given, "threads", options.threads);
  read_option(given, "interval", options.interval);
  read_option(given, "threshold", options.threshold);
  read_option(given, "quantiles", options.quantiles);
  read_option(given, "contributions", options.contributions);
  if (!background.is_none())
    options.background = maker_for(model)(std::move(*cells_of(background)));
  const Predictions answers = with_table(
      table, maker_for(model), [model, options](const Dataset& data, const RunOptions& /*run*/) {
        return model.predict(data, options);
      });
  return py::dict("values"_a = bytes_of(answers.values),
                  "probabilities"_a = bytes_of(answers.probabilities),
                  "lower"_a = bytes_of(answers.lower), "upper"_a = bytes_of(answers.upper),
                  "quantiles"_a = bytes_of(answers.quantiles), "bases"_a = bytes_of(answers.bases),
                  "contributions"_a = bytes_of(answers.contributions));
}

py::list explain_model(const Model& model, const py::object& table, const py::dict& given) {
  ExplainOptions options;
  read_option(given, "seed", options.seed);
  read_option(given, "threads", options.threads);
  read_option(given, "repeats", options.repeats);
  read_option(given, "rows", options.rows);
  const Explanation explanation = with_table(
      table, maker_for(model), [model, options](const Dataset& data, const RunOptions& run) {
        ExplainOptions own = options;
        own.cancel = run.cancel;
        return explain(model, data, own);
      });
  py::list columns;
  for (const ColumnEffect& effect : explanation.columns) {
    const Column& input = model.inputs()[effect.input];
    py::list values;
    for (const double value : effect.values) {
      values.append(input.labels.empty() ? py::cast(value)
                                         : py::cast(input.labels[static_cast<std::size_t>(value)]));
    }
    columns.append(py::make_tuple(input.name, effect.importance, effect.spread, values,
                                  effect.effects, input.is_time()));
  }
  return columns;
}

std::string report_on(const Model& model, const py::object& table, const py::dict& given) {
  const auto use = [model, recipe = given["recipe_text"].cast<std::string>()](
                       const Dataset& data, const RunOptions& run) {
    return page_of_rows(model, data, run, recipe);
  };
  return with_table(table, maker_for(model), use, run_options_of(given)).text;
}

py::list designs_of(const Model& model) {
  py::list designs;
  for (const Design& design : model.designs()) {
    py::dict uses;
    for (std::size_t c = 0; c < design.columns.size(); ++c) {
      uses[py::str(model.inputs()[c].name)] = std::string(to_string(design.columns[c]));
    }
    designs.append(py::dict("share"_a = design.share, "networks"_a = design.networks,
                            "hidden"_a = design.hidden, "columns"_a = uses));
  }
  return designs;
}

std::vector<std::string> input_names(const Model& model) {
  std::vector<std::string> names;
  for (const Column& input : model.inputs()) names.push_back(input.name);
  return names;
}

/// For each input, the place of its column among these names, or None.
std::vector<std::optional<std::size_t>> find_inputs(const Model& model,
                                                    const std::vector<std::string>& names) {
  std::vector<Column> columns;
  columns.reserve(names.size());
  for (const std::string& name : names) columns.push_back({.name = name});
  return detail::match_columns(model.inputs(), columns);
}

/// The name, the placeholder and the help of each option of a training.
py::list declared_options() {
  TrainOptions training;
  ReadOptions reading;
  py::list all = py::cast(std::vector{std::tuple("method", "METHOD", method_help())});
  for (const Options& options : {options_of(training), options_of(reading)}) {
    for (const Option& option : options)
      all.append(py::make_tuple(option.name, option.placeholder, option.help));
  }
  return all;
}

template <Export (*Write)(const Model&, const std::string&)>
py::bytes export_model(const Model& model, const std::string& name) {
  const Export file =
      result_of([model, name](const RunOptions& /*run*/) { return Write(model, name); });
  warn_of(file.notices);
  return file.contents;
}

}  // namespace

void bind_tables(py::module_& module) {
  const py::call_guard<Unlocked> unlocked;
  py::class_<Model>(module, "Model")
      .def_static("load", &Model::load, unlocked)
      .def_static("joined", &Model::joined)
      .def("by_target", &Model::by_target)
      .def("save", &Model::save, unlocked)
      .def("inputs", input_names)
      .def("target", [](const Model& model) { return model.target().name; })
      .def("classes", [](const Model& model) { return model.target().labels; })
      .def("class_type", [](const Model& model) { return detail::class_type_of(model.target()); })
      .def("find_inputs", find_inputs)
      .def("unused_columns", &Model::unused_columns)
      .def("members",
           [](const Model& model) {
             py::list members;
             for (const auto& [kind, share] : model.members())
               members.append(py::make_tuple(kind, share));
             return members;
           })
      .def("designs", designs_of)
      .def("quantiles", &Model::quantiles)
      .def("importances", importances, unlocked)
      .def("predict", predict_rows)
      .def("explain", explain_model)
      .def("report", report_on)
      .def("export_c", export_model<export_c>)
      .def("export_onnx", export_model<export_onnx>)
      .def(py::pickle(
          [](const Model& model) { return py::bytes(detail::write_model(model)); },
          [](const py::bytes& text) { return detail::model_from_text(std::string(text)); }));
  module.def("train", train_model);
  module.def("declared_options", declared_options);
  module.def("read_arrow", read_arrow);
}

}  // namespace lasius::python
