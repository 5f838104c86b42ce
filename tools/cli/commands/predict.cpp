#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <utility>

#include "commands/commands.hpp"
#include "lasius/shipping.hpp"
#include "lasius/system.hpp"
#include "options/flags.hpp"
#include "output/console.hpp"
#include "output/csv.hpp"
#include "output/json_answers.hpp"
#include "output/prediction_csv.hpp"
#include "output/table_file.hpp"
#include "pages/report_files.hpp"
#include "process/interruption.hpp"
#include "report/reason_sections.hpp"

namespace lasius::cli {
namespace {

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
    arguments.option("-o,--output", "OUT.csv", output_,
                     "Or .parquet or .arrow (default: standard output)");
    arguments.option("--keep", "COLUMNS", options_.copied,
                     "Add these columns of DATA, as they are written");
    arguments.flag("--keep-first", layout_.kept_first, "Put them before the prediction");
    arguments.option("--prediction-name", "NAME", layout_.name,
                     "The heading of its column (default: prediction)");
    arguments.option("--interval", "LEVEL", options_.prediction.interval,
                     "Add lower and upper, which hold this share of the targets, as in 0.9");
    arguments.option("--quantiles", "LEVELS", options_.prediction.quantiles,
                     "Add q_LEVEL for each (default: those of training)");
    arguments.flag("--contributions", options_.prediction.contributions,
                   "Add base, and c_COLUMN for each input; they sum to the prediction,\nor to the "
                   "positive class's probability");
    arguments.option("--background", "FILE", background_,
                     "The rows that those compare with (default: the model's own)");
    declare_threads(arguments, options_.prediction.threads);
    declare_cut(arguments, options_.prediction.positive, options_.prediction.threshold);
    arguments.flag("--probabilities", with_probabilities_, "Add a column p_CLASS for each class");
    arguments.option("--probability-of", "LABEL", probability_of_,
                     "Make this class's probability the prediction");
    arguments.add(options_of(options_.dialect));
    reports_.declare_report_alone(arguments);
  }

  Exit run(Console& console) override {
    if (output_) check_output(*output_, {model_path_, path_, background_.value_or("")});
    reports_.check({model_path_, path_, background_.value_or(""), output_.value_or("")});
    const Model model = Model::load(model_path_);
    if (background_) options_.prediction.background = model.read(*background_, options_.dialect);
    settle_layout(model);
    if (console.wants_json()) collected_.emplace(layout_);
    try {
      predict_to_output(model, console);
    } catch (const Interrupted&) {
      print_error("interrupted, so nothing was written");
      return Exit::interrupted;
    }
    reports_.write(console, 0, [&] {
      Page page("Predictions for " + stem_of(path_),
                fmt::format("{} on {} rows.", model_path_, rows_));
      for (const Model& own : model.by_target()) {
        if (layout_.targets.size() > 1) page.append(Page(own.target().name, ""));
        if (first_part_) add_reason_sections(own, *first_part_, 0, options_.prediction, page);
      }
      return page;
    });
    Json json{{"rows", rows_}};
    if (collected_) collected_->add_to(json);
    console.result(std::move(json), "");
    return Exit::done;
  }

 private:
  /// Takes lines of CSV, and says whether more are wanted.
  using CsvSink = std::function<bool(std::string_view)>;

  void settle_layout(const Model& model) {
    if (layout_.kept_first && options_.copied.empty())
      throw OptionError("--keep-first goes with --keep");
    layout_.for_terminal = !output_ && Console::is_terminal();
    layout_.for_converter = output_ && !binary_format_of(*output_).empty();
    const std::vector<Model> models = model.by_target();
    if ((with_probabilities_ || probability_of_) &&
        std::ranges::count(models, Task::classification, &Model::task) == 0) {
      throw OptionError(fmt::format("{} needs a model of classes, and this one predicts a number",
                                    probability_of_ ? "--probability-of" : "--probabilities"));
    }
    for (const Model& own : models) {
      layout_.targets.push_back(columns_for(own));
      if (models.size() > 1) layout_.targets.back().target = own.target().name;
    }
    if (probability_of_ && options_.prediction.positive.empty())
      options_.prediction.positive = *probability_of_;
  }

  [[nodiscard]] TargetColumns columns_for(const Model& model) const {
    const std::vector<std::string>& classes = model.target().labels;
    TargetColumns layout{.classes = classes,
                         .with_probabilities = with_probabilities_ && !classes.empty()};
    for (const Column& input : model.inputs()) layout.inputs.push_back(input.name);
    if (!probability_of_ || classes.empty()) return layout;
    if (options_.prediction.threshold)
      throw OptionError("give --threshold or --probability-of, not both");
    Choices<std::size_t> choices;
    for (const std::string& label : classes) choices.emplace_back(label, choices.size());
    layout.probability_of = Value{"--probability-of", *probability_of_}.choose(choices);
    return layout;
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
    replace_table(*output_, path_, [&](const auto& write) {
      const CsvSink save = [&](std::string_view lines) {
        if (stop.stop_requested()) throw Interrupted();
        write(lines);
        return true;
      };
      predict_to(save, model, console);
      return types_;
    });
  }

  void predict_to(const CsvSink& sink, const Model& model, Console& console) {
    std::size_t formulas = 0;
    const auto take = [&](const PredictedPart& part) {
      const std::size_t count = part.rows->rows();
      const bool is_first = std::exchange(rows_, rows_ + count) == 0;
      if (is_first) first_part_ = part.rows;
      if (is_first) types_ = layout_.types(part.predictions, part.copies.size());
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
    if (formulas > 0 && !layout_.for_converter) notices.push_back(formula_notice(formulas));
    console.notify(notices);
  }

  std::string model_path_;
  std::string path_;
  std::optional<std::string> output_;
  std::optional<std::string> probability_of_;
  std::optional<std::string> background_;
  ReportFiles reports_;
  std::optional<Dataset> first_part_;
  PredictFileOptions options_;
  bool with_probabilities_ = false;
  PredictionCsv layout_;
  std::optional<JsonAnswers> collected_;
  std::string types_;
  std::size_t rows_ = 0;
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<Predict>(); }

}  // namespace lasius::cli
