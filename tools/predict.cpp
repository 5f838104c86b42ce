#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "csv.hpp"
#include "flags.hpp"
#include "lasius/mlp.hpp"
#include "lasius/system.hpp"
#include "printable.hpp"

namespace lasius::cli {
namespace {

std::string cell_text(const Column& column, std::size_t row) {
  const double cell = column.values[row];
  if (std::isnan(cell)) return "";
  return column.type == ColumnType::numeric ? fmt::format("{}", cell)
                                            : column.labels[static_cast<std::size_t>(cell)];
}

/// The predictions and the columns asked for beside them.
struct Answers {
  Predictions predictions;
  std::vector<std::string> classes;  ///< Those whose probabilities are wanted.
  std::vector<const Column*> kept;

  [[nodiscard]] std::size_t rows() const { return predictions.values.size(); }

  [[nodiscard]] std::span<const double> probabilities(std::size_t row) const {
    return std::span(predictions.probabilities).subspan(row * classes.size(), classes.size());
  }

  [[nodiscard]] std::string csv(bool for_terminal) const {
    std::vector<std::string> cells{"prediction"};
    const auto line = [&] {
      if (for_terminal) std::ranges::transform(cells, cells.begin(), printable);
      return csv_line(cells);
    };
    for (const std::string& label : classes) cells.push_back("p_" + label);
    for (const Column* column : kept) cells.push_back(column->name);
    std::string text = line();
    for (std::size_t row = 0; row < rows(); ++row) {
      cells = {predictions.labels.empty() ? fmt::format("{}", predictions.values[row])
                                          : predictions.labels[row]};
      for (const double p : probabilities(row)) cells.push_back(fmt::format("{:.8g}", p));
      for (const Column* column : kept) cells.push_back(cell_text(*column, row));
      text += line();
    }
    return text;
  }

  void add_to(Json& json) const {
    json["predictions"] =
        predictions.labels.empty() ? Json(predictions.values) : Json(predictions.labels);
    if (!classes.empty()) json["classes"] = classes;
    for (std::size_t row = 0; row < rows(); ++row) {
      if (!classes.empty()) json["probabilities"].push_back(probabilities(row));
      for (const Column* column : kept)
        json["kept"][column->name].push_back(cell_text(*column, row));
    }
  }
};

class Predict final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"predict",
            "Apply a model to a table, and write CSV with a row for each of its rows",
            {"lasius predict iris.model.json iris.arff",
             "lasius predict iris.model.json iris.arff --probabilities --keep class -o out.csv"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("MODEL", model_path_, "A file from lasius train");
    arguments.positional("DATA", path_, "A table with the model's input columns");
    arguments.option("-o,--output", "OUT.csv", output_, "Default: standard output");
    arguments.flag("--probabilities", probabilities_, "Add a column p_CLASS for each class");
    arguments.option("--keep", "COLUMNS", keep_,
                     "Add these columns of DATA; numeric inputs come out as plain numbers");
    declare_dialect(arguments, dialect_);
  }

  Exit run(Console& console) override {
    if (output_) check_output(*output_, {model_path_, path_});
    const Model model = Model::load(model_path_);
    if (probabilities_ && model.task() == Task::regression) {
      throw OptionError("--probabilities needs a model of classes, and this one predicts a number");
    }
    const Dataset data = model.read(path_, dialect_);
    Answers answers{model.predict(data), {}, {}};
    if (probabilities_) answers.classes = model.target().labels;
    for (const std::string& name : keep_) answers.kept.push_back(&data.column(name));
    print_notices(data.notices());
    print_notices(answers.predictions.notices);

    Json json{{"rows", data.rows()}};
    if (console.wants_json()) answers.add_to(json);
    if (output_) replace_file(*output_, answers.csv(false));
    console.result(json,
                   output_ || console.wants_json() ? "" : answers.csv(Console::is_terminal()));
    return Exit::done;
  }

 private:
  std::string model_path_;
  std::string path_;
  std::optional<std::string> output_;
  bool probabilities_ = false;
  std::vector<std::string> keep_;
  Dialect dialect_;
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<Predict>(); }

}  // namespace lasius::cli
