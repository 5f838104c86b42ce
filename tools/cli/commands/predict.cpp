#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "commands/commands.hpp"
#include "lasius/internal/files.hpp"
#include "lasius/shipping.hpp"
#include "lasius/system.hpp"
#include "options/flags.hpp"
#include "output/console.hpp"
#include "output/csv.hpp"
#include "output/prediction_csv.hpp"
#include "process/interruption.hpp"

namespace lasius::cli {
namespace {

/// Collects the parts of a file for one JSON object.
class JsonAnswers {
 public:
  explicit JsonAnswers(const PredictionCsv& layout) : layout_(layout) {}

  void add(const PredictedPart& part) {
    const Predictions& answers = part.predictions;
    for (std::size_t row = 0; row < answers.values.size(); ++row) {
      lists_["predictions"].push_back(prediction_of(answers, row));
      if (layout_.with_probabilities)
        lists_["probabilities"].push_back(layout_.probabilities(answers, row));
      if (answers.lower.empty()) continue;
      lists_["lower"].push_back(answers.lower[row]);
      lists_["upper"].push_back(answers.upper[row]);
    }
    kept_.resize(part.copies.size());
    for (std::size_t c = 0; c < kept_.size(); ++c) {
      const WrittenColumn& copy = part.copies[c];
      kept_[c].name = copy.name;
      kept_[c].cells.insert(kept_[c].cells.end(), copy.cells.begin(), copy.cells.end());
    }
  }

  void add_to(Json& json) const {
    if (layout_.with_probabilities) json["classes"] = layout_.classes;
    json.update(lists_);
    if (kept_.empty()) return;
    // An ordered object searches all of its keys for each that is inserted, unless it is appended.
    Json::object_t columns;
    columns.reserve(kept_.size());
    std::set<std::string_view> names;
    for (const WrittenColumn& column : kept_) {
      if (names.insert(column.name).second) columns.emplace_back(column.name, column.cells);
    }
    json["kept"] = std::move(columns);
  }

 private:
  [[nodiscard]] Json prediction_of(const Predictions& answers, std::size_t row) const {
    if (layout_.probability_of) return layout_.probabilities(answers, row)[*layout_.probability_of];
    return answers.labels.empty() ? Json(answers.values[row]) : Json(answers.labels[row]);
  }

  const PredictionCsv& layout_;
  Json lists_ = Json::object();
  std::vector<WrittenColumn> kept_;
};

/// The one way in which a kept cell changes in CSV.
Notice formula_notice(std::size_t cells) {
  return {.code = "formula-cells",
          .text = fmt::format("put an apostrophe before {} of the kept cells, or before the parts "
                              "of them that a spreadsheet would run as formulas",
                              cells),
          .count = cells,
          .remedies = {{"json", "", "gives them unchanged"}}};
}

/// Thrown on Ctrl-C, so that an old output file stays as it was.
struct Interrupted {};

class Predict final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "predict",
        "Apply a model to a table, and write CSV with a row for each of its rows",
        {"lasius predict iris.model.json iris.arff",
         "lasius predict iris.model.json iris.arff --probabilities --keep class -o out.csv",
         "lasius predict iris.model.json iris.arff --keep 1 --keep-first --prediction-name kind"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("MODEL", model_path_, "A file from lasius train");
    arguments.positional("DATA", path_, "A table with the model's input columns");
    arguments.option("-o,--output", "OUT.csv", output_, "Default: standard output");
    arguments.option("--keep", "COLUMNS", options_.copied,
                     "Add these columns of DATA, as they are written");
    arguments.flag("--keep-first", layout_.kept_first, "Put them before the prediction");
    arguments.option("--prediction-name", "NAME", layout_.name,
                     "The heading of its column (default: prediction)");
    arguments.option("--interval", "LEVEL", options_.prediction.interval,
                     "Add lower and upper, which hold this share of the targets, as in 0.9");
    declare_threads(arguments, options_.prediction.threads);
    declare_cut(arguments, options_.prediction.positive, options_.prediction.threshold);
    arguments.flag("--probabilities", layout_.with_probabilities,
                   "Add a column p_CLASS for each class");
    arguments.option("--probability-of", "LABEL", probability_of_,
                     "Make this class's probability the prediction");
    arguments.add(options_of(options_.dialect));
  }

  Exit run(Console& console) override {
    if (output_) check_output(*output_, {model_path_, path_});
    const Model model = Model::load(model_path_);
    settle_layout(model);
    if (console.wants_json()) collected_.emplace(layout_);
    try {
      predict_to_output(model, console);
    } catch (const Interrupted&) {
      print_error("interrupted, so nothing was written");
      return Exit::interrupted;
    }
    Json json{{"rows", rows_}};
    if (collected_) collected_->add_to(json);
    console.result(std::move(json), "");
    return Exit::done;
  }

 private:
  /// Takes lines of CSV, and says whether more are wanted.
  using CsvSink = std::function<bool(std::string_view)>;

  void settle_layout(const Model& model) {
    const std::vector<std::string>& classes = model.target().labels;
    if ((layout_.with_probabilities || probability_of_) && classes.empty()) {
      throw OptionError(fmt::format("{} needs a model of classes, and this one predicts a number",
                                    probability_of_ ? "--probability-of" : "--probabilities"));
    }
    if (layout_.kept_first && options_.copied.empty())
      throw OptionError("--keep-first goes with --keep");
    layout_.classes = classes;
    layout_.for_terminal = !output_ && Console::is_terminal();
    if (!probability_of_) return;
    if (options_.prediction.threshold)
      throw OptionError("give --threshold or --probability-of, not both");
    Choices<std::size_t> choices;
    for (const std::string& label : classes) choices.emplace_back(label, choices.size());
    layout_.probability_of = Value{"--probability-of", *probability_of_}.choose(choices);
  }

  void predict_to_output(const Model& model, Console& console) {
    if (!output_) {
      const CsvSink print = [](std::string_view lines) { return Console::write(lines); };
      return predict_to(console.wants_json() ? nullptr : print, model, console);
    }
    // Ctrl-C should leave no unfinished file behind, but must end a wait for a pipe at once.
    std::error_code absent;
    const bool never_waits = std::filesystem::is_regular_file(path_, absent);
    const std::stop_token stop = never_waits ? interruption().get_token() : std::stop_token();
    replace_file_in_pieces(*output_, [&](const auto& write) {
      const CsvSink save = [&](std::string_view lines) {
        if (stop.stop_requested()) throw Interrupted();
        write(lines);
        return true;
      };
      predict_to(save, model, console);
    });
  }

  void predict_to(const CsvSink& sink, const Model& model, Console& console) {
    std::size_t formulas = 0;
    const auto take = [&](const PredictedPart& part) {
      const std::size_t count = part.predictions.values.size();
      const bool is_first = std::exchange(rows_, rows_ + count) == 0;
      if (collected_) collected_->add(part);
      if (!sink) return Next::proceed;
      std::string lines = is_first ? layout_.header(part.predictions, part.copies) : "";
      for (std::size_t row = 0; row < count; ++row)
        lines += layout_.line(part.predictions, row, part.copies);
      for (const WrittenColumn& column : part.copies)
        formulas += static_cast<std::size_t>(std::ranges::count_if(column.cells, has_formula));
      return sink(lines) ? Next::proceed : Next::stop;
    };
    std::vector<Notice> notices = predict_file(model, path_, options_, take);
    if (formulas > 0) notices.push_back(formula_notice(formulas));
    console.notify(notices);
  }

  std::string model_path_;
  std::string path_;
  std::optional<std::string> output_;
  std::optional<std::string> probability_of_;
  PredictFileOptions options_;
  PredictionCsv layout_;
  std::optional<JsonAnswers> collected_;
  std::size_t rows_ = 0;
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<Predict>(); }

}  // namespace lasius::cli
