// Training and models.
#include <pybind11/stl/filesystem.h>

#include "lasius/explanation.hpp"
#include "lasius/shipping.hpp"
#include "learners/blend/learners.hpp"
#include "model/model_file.hpp"
#include "model/ready_model.hpp"
#include "python/binding/cells.hpp"
#include "python/binding/interpreter.hpp"
#include "python/binding/options.hpp"
#include "python/binding/pages.hpp"
#include "python/binding/waiting.hpp"

namespace lasius::python {
namespace {

using namespace py::literals;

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

PredictOptions predict_options_of(const py::dict& given) {
  PredictOptions options;
  read_option(given, "threads", options.threads);
  read_option(given, "interval", options.interval);
  read_option(given, "threshold", options.threshold);
  read_option(given, "quantiles", options.quantiles);
  read_option(given, "contributions", options.contributions);
  return options;
}

py::dict arrays_of(const Predictions& answers) {
  return py::dict("values"_a = bytes_of(answers.values),
                  "probabilities"_a = bytes_of(answers.probabilities),
                  "lower"_a = bytes_of(answers.lower), "upper"_a = bytes_of(answers.upper),
                  "quantiles"_a = bytes_of(answers.quantiles), "bases"_a = bytes_of(answers.bases),
                  "contributions"_a = bytes_of(answers.contributions));
}

py::dict predict_rows(const Model& model, const py::object& table, const py::object& background,
                      const py::dict& given) {
  PredictOptions options = predict_options_of(given);
  if (!background.is_none())
    options.background = maker_for(model)(std::move(*cells_of(background)));
  return arrays_of(with_table(table, maker_for(model),
                              [model, options](const Dataset& data, const RunOptions& /*run*/) {
                                return model.predict(data, options);
                              }));
}

/// None unless the cells are plain. The rows are few, so it keeps to the calling thread.
py::object predict_plain(const Model& model, const std::vector<std::string>& names,
                         const py::list& rows, const py::dict& given) {
  const std::optional<std::vector<double>> cells = plain_cells(model, names, rows);
  if (!cells) return py::none();
  const Predictions answers = model.predict(*cells, predict_options_of(given));
  warn_of(answers.notices);
  return arrays_of(answers);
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

void bind_models(py::module_& module) {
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
      .def("predict_plain", predict_plain)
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
