#include "lasius/internal/options.hpp"

#include <algorithm>
#include <utility>

namespace lasius {
namespace {

template <Spelt Enum, class Field>
Option choice_for(Field& field, std::string name, std::string help) {
  return option_for(field, std::move(name), placeholder_of(choices_of<Enum>()), std::move(help));
}

void add_section(Options& all, const char* section, Options own) {
  for (Option& option : own) {
    option.section = section;
    all.push_back(std::move(option));
  }
}

void read_separator(const Value& value, Dialect& dialect) {
  dialect.separator =
      value.text.size() == 1
          ? value.text.front()
          : value.choose<char>(
                {{",", ','}, {";", ';'}, {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}});
}

void read_missing(const Value& value, Dialect& dialect) {
  if (!dialect.missing) dialect.missing.emplace();
  if (!value.text.empty()) value.read(*dialect.missing);
}

void read_class_weights(const Value& value, TrainOptions& training) {
  training.balance_classes = value.text == "balanced";
  if (training.balance_classes) return;
  for (const Value& item : value.split(',')) {
    const std::size_t sign = item.text.rfind('=');
    if (sign == std::string::npos) value.reject("balanced, or a list of CLASS=WEIGHT");
    Value{item.option, item.text.substr(sign + 1)}.read(
        training.class_weights[item.text.substr(0, sign)]);
  }
}

Options model_options(TrainOptions& training) {
  return {
      choice_for<Effort>(training.effort, "effort", "Time against quality (default: usual)"),
      option_for(training.learners, "learners", "KINDS",
                 "networks, trees, or both with a comma (default: both, unless an\noption "
                 "describes the networks)"),
      option_for(training.increasing, "increasing", "COLUMNS",
                 "The prediction, or the positive class's probability, never\nfalls as these rise"),
      option_for(training.decreasing, "decreasing", "COLUMNS", "It never rises as these do"),
      choice_for<Loss>(training.loss, "loss",
                       "What the gradient follows; the last five suit skewed amounts,\ncounts, "
                       "outliers, claims' sizes and their totals"),
      option_for(training.tweedie_power, "tweedie_power", "P", "Between 1 and 2 (default 1.5)"),
      option_for(training.quantiles, "quantiles", "LEVELS",
                 "Also predict these quantiles, as in 0.1,0.5,0.9"),
      option_for(training.exposure, "exposure", "COLUMN",
                 "The prediction is proportional to it (default loss: poisson)")};
}

Options network_options(TrainOptions& training) {
  return {
      choice_for<Recipe>(training.recipe, "recipe",
                         "The preset for the options below (default: paper if every\nmethod is "
                         "aco-r or aco-rg, else tuned)"),
      {"hidden", "", "SIZES", "Units in each hidden layer, as in 16,8; 0 for none",
       [&](const Value& value) {
         training.hidden.clear();
         value.read(training.hidden);
       }},
      choice_for<Activation>(training.activation, "activation",
                             "The hidden units; only look-up networks have hard-swish"),
      choice_for<Scaling>(training.scaling, "scaling", "Of the numeric inputs of dense networks"),
      option_for(training.decay, "decay", "VALUES",
                 "Weight decay of dense networks; validation chooses among several"),
      option_for(training.validation_folds, "validation_folds", "K",
                 "Folds within the training rows; 0 for no validation"),
      option_for(training.networks, "networks", "N", "Average N networks")};
}

Options design_options(TrainOptions& training) {
  return {option_for(training.designs, "designs", "N",
                     "Let ants try N designs of the network, and blend the best"),
          choice_for<Designer>(training.designer, "designer",
                               "Who proposes designs and cuts; random turns the pheromone off"),
          option_for(training.max_weights, "max_weights", "N",
                     "Seek the best model of at most N weights (default: in 25 designs)"),
          {"design_from", "", "MODEL", "Train that model's designs on these rows, with no search",
           [&](const Value& value) { training.design_from = Model::load(value.text); }}};
}

Options class_options(TrainOptions& training) {
  const auto read_costs = [&](const Value& value) {
    training.costs.clear();
    for (const Value& row : value.split(';')) row.read(training.costs.emplace_back());
  };
  return {choice_for<Metric>(training.metric, "metric", "What ranks the ants (default: the loss)"),
          {"costs", "", "MATRIX", "Rank by misclassification costs, a row for each actual class",
           read_costs},
          option_for(training.positive, "positive", "LABEL",
                     "The class that matters, for roc-auc, f1 and thresholds"),
          {"class_weights", "", "WEIGHTS", "balanced, or as in yes=5,no=1",
           [&](const Value& value) { read_class_weights(value, training); }}};
}

}  // namespace

Options options_of(RunOptions& run) {
  Options all;
  add_section(
      all, "Search",
      {option_for(run.seed, "seed", "N", "Fixes the result, at any thread count (default 0)"),
       option_for(run.threads, "threads", "N", "Use at most N threads (default: all cores)"),
       option_for(run.time_limit, "time_limit", "SECONDS", "Stop then, with the best so far"),
       option_for(run.max_generations, "max_generations", "N", "Stop after N generations"),
       option_for(run.max_evaluations, "max_evaluations", "N", "Score at most N solutions"),
       option_for(run.stall, "stall", "N", "Stop after N generations without progress; 0: never")});
  return all;
}

Options options_of(Dialect& dialect) {
  const auto read_decimal = [&](const Value& value) {
    dialect.decimal = value.choose<char>({{".", '.'}, {",", ','}});
  };
  Options all;
  add_section(
      all, "Table",
      {{"separator", "", "CHAR", "Between cells: a character, tab or space (default: guessed)",
        [&](const Value& value) { read_separator(value, dialect); }},
       option_for(dialect.header, "header", "yes|no",
                  "Whether the first row names the columns (default: guessed)"),
       {"decimal", "", ".|,", "The decimal sign (default: guessed)", read_decimal},
       choice_for<DateOrder>(dialect.date_order, "date_order",
                             "Of dates like 01/02/03 (default: the only one that fits)"),
       option_for(dialect.skip, "skip", "N",
                  "Lines above the table and its header (default: guessed)"),
       option_for(dialect.encoding, "encoding", "NAME",
                  "Of the text, such as windows-1251 (default: UTF-8)"),
       {"missing", "", "WORDS",
        "Cells that are gaps, with commas between; '' for none (default: NA, ? and such)",
        [&](const Value& value) { read_missing(value, dialect); }}});
  return all;
}

Options options_of(ReadOptions& table) {
  Options all;
  add_section(
      all, "Table",
      {option_for(table.target, "target", "COLUMN",
                  "What to predict: a name, or a number from 1 (default: the last);\nseveral have "
                  "commas between"),
       option_for(table.ignore, "ignore", "COLUMNS", "Columns to leave out"),
       option_for(table.categorical, "categorical", "COLUMNS", "Columns whose numbers are labels"),
       option_for(table.numeric, "numeric", "COLUMNS",
                  "Columns to read as numbers, even if they look like ids"),
       option_for(table.text, "text", "COLUMNS", "Columns of free text, to be split into words"),
       choice_for<Task>(table.task, "task", "Default: by the target"),
       option_for(table.weight, "weight", "COLUMN", "How much each row counts"),
       option_for(table.group, "group", "COLUMN", "Rows that share a value stay in one fold"),
       option_for(table.order, "order", "COLUMN",
                  "Split by these dates or numbers, so that no fold trains on its future")});
  add_section(all, "Table", options_of(table.dialect));
  return all;
}

Options options_of(TrainOptions& training) {
  Options all;
  add_section(all, "Model", model_options(training));
  add_section(all, "Network", network_options(training));
  add_section(all, "Design", design_options(training));
  add_section(all, "Classes", class_options(training));
  add_section(all, "Search", options_of(training.solver.run));
  return all;
}

Option& option_named(Options& options, std::string_view name) {
  return *std::ranges::find(options, name, &Option::name);
}

}  // namespace lasius
