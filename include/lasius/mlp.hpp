#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "lasius/continuous.hpp"
#include "lasius/dataset.hpp"
#include "lasius/design.hpp"
#include "lasius/dispatch.hpp"
#include "lasius/error.hpp"
#include "lasius/metrics.hpp"
#include "lasius/run.hpp"

// Training and using models of tables: neural networks, and trees that ants build. docs/training.md
// is the guide.
namespace lasius {

/// A preset for the network, the loss, the scaling and the stop rule.
enum class Recipe {
  /// The mean of several networks, with cross-entropy. A small table gets dense networks, whose
  /// weight decay validation chooses. A large one gets look-up networks, which Adam trains.
  tuned,
  /// Abdelbar and Salama's: inputs in [0, 1], one hidden layer of inputs + outputs logistic units,
  /// squared error, and at most 5,000 generations, or 100 without progress.
  paper,
};

/// Time against quality.
enum class Effort {
  quick,
  usual,
  thorough,  ///< With a search for the networks' designs, and more and finer trees.
};

/// What a model may be made of.
enum class LearnerKind { networks, trees };

/// A part of a model.
struct MemberShare {
  std::string kind;  ///< "dense" or "lookup" for networks, or "trees".
  double share = 0;  ///< Its weight in the model's mean.
};

struct PredictOptions {
  std::size_t threads = 0;  ///< At most this many; 0 for all cores.
  /// The positive class is predicted where its probability is at least this, and elsewhere the
  /// likeliest of the others. Unset: the likeliest of all.
  std::optional<double> threshold{};
  /// For `threshold`. Empty: the model's positive class, or else the last of two.
  std::string positive{};
  /// For a regression, asks for bounds that hold this share of the targets, such as 0.9.
  std::optional<double> interval{};
  /// For a regression, asks for the quantiles at these levels. Empty: those of its training.
  std::vector<double> quantiles{};
  /// Asks for Shapley values. They explain the number, the positive class's probability, or with
  /// no such class among many, that of the row's predicted one.
  bool contributions = false;
  /// The rows that those compare with, of which at most 256 are used. Unset: the model's own
  /// made-up rows, in which each column follows its training cells and is independent of the
  /// others.
  std::optional<Dataset> background{};
};

/// A model's answers, in the order of the rows.
struct Predictions {
  std::vector<std::string> labels{};  ///< Classification: the class of each row.
  /// Regression: the number for each row. Classification: the index of its class.
  std::vector<double> values{};
  /// Classification: rows x classes, row after row. Each row sums to 1.
  std::vector<double> probabilities{};
  std::vector<Notice> notices{};
  std::vector<double> lower{};  ///< Each row's lower bound, with `PredictOptions::interval`.
  std::vector<double> upper{};  ///< Each row's upper bound, with `PredictOptions::interval`.
  std::vector<double> quantile_levels{};
  std::vector<double> quantiles{};  ///< Rows x levels. They never cross.
  /// With `PredictOptions::contributions`: for each row, the mean answer on the background.
  std::vector<double> bases{};
  /// Rows x `Model::inputs`. With its base, those of a row add up to its answer.
  std::vector<double> contributions{};
  /// For a model of several targets, the answers for each. Only `notices` is filled besides.
  std::vector<Predictions> by_target{};
};

namespace detail {
class ReadyModel;
}

/// A trained model: its columns, its classes and what it has learnt. It is immutable; copies are
/// cheap, and any number of threads may use one.
class LASIUS_API Model {
 public:
  /// Throws Error if the file is missing, damaged or from a newer version.
  static Model load(const std::filesystem::path& path);
  /// One model of all their targets. Throws OptionError unless their inputs are the same, and their
  /// targets' names differ.
  static Model joined(const std::vector<Model>& models);
  /// A model for each target, which is itself if it has one. Only those can be scored, explained or
  /// trained further. With several, `task`, `loss` and `target` are of the first.
  [[nodiscard]] std::vector<Model> by_target() const;

  /// Replaces the file in one step. Equal models give equal bytes. Throws Error.
  void save(const std::filesystem::path& path) const;

  /// Reads a table to predict, with the column types that the model knows. Rows need no target, and
  /// other columns keep their text. Throws Error if a used input is absent or a cell is bad.
  [[nodiscard]] Dataset read(const std::filesystem::path& path, const Dialect& dialect = {}) const;
  /// As `read`, for rows with a target, to score, explain or train on. The roles are the columns'
  /// names, and the target is the model's unless they name another.
  [[nodiscard]] Dataset read_labelled(const std::filesystem::path& path, const Roles& roles = {},
                                      const Dialect& dialect = {}) const;

  /// Matches columns and labels by name. A label that the model does not know counts as a gap,
  /// with a notice. Throws Error if an input is absent or has the wrong type, and OptionError for
  /// an option that the model cannot follow.
  [[nodiscard]] Predictions predict(const Dataset& data, const PredictOptions& options = {}) const;
  /// Takes a cell for each of `inputs()`, row after row: a number, a label's index, or NaN.
  /// Free text can only be a gap here.
  /// Throws Error if the last row is short or a cell is none of those.
  [[nodiscard]] Predictions predict(std::span<const double> cells,
                                    const PredictOptions& options = {}) const;

  [[nodiscard]] Task task() const;
  [[nodiscard]] Loss loss() const;
  /// The levels of `TrainOptions::quantiles`.
  [[nodiscard]] const std::vector<double>& quantiles() const;
  /// The input columns, without values.
  [[nodiscard]] const std::vector<Column>& inputs() const;
  /// The target column, without values. Its labels are the classes.
  [[nodiscard]] const Column& target() const;
  /// The class that was named as positive in training; empty if none was.
  [[nodiscard]] const std::string& positive() const;
  /// The units in each layer of the first network, from the inputs to the outputs. The inputs are
  /// counted as by Dataset::inputs. Without a network, there are only inputs and outputs.
  [[nodiscard]] const std::vector<std::size_t>& layers() const;

  [[nodiscard]] std::vector<MemberShare> members() const;
  /// How many trees are summed.
  [[nodiscard]] std::size_t trees() const;
  /// How many networks are averaged.
  [[nodiscard]] std::size_t networks() const;
  /// How many of the networks are look-up networks. The dense ones come first.
  [[nodiscard]] std::size_t lookup_networks() const;
  /// How many numbers it has learnt: weights, leaves and the statistics of labels.
  [[nodiscard]] std::size_t weights() const;
  /// The names of the inputs that have no effect. A table may lack them.
  [[nodiscard]] std::vector<std::string> unused_columns() const;
  /// The designs that a search chose, greatest share first. On a small table, the share that
  /// they leave is that of the default's dense networks.
  [[nodiscard]] const std::vector<Design>& designs() const;

 private:
  friend detail::ReadyModel;
  explicit Model(std::shared_ptr<const detail::ReadyModel> ready) : ready_(std::move(ready)) {}

  std::shared_ptr<const detail::ReadyModel> ready_;
};

/// By default, networks and trees are blended. An option that describes networks, such as `hidden`
/// or `networks`, gives networks alone, unless `learners` lists trees too.
/// What is unset follows the recipe. Only dense networks have `decay`, no hidden layer,
/// a squared loss on classes or `stop_at`, so each of those chooses them at any size of table.
struct TrainOptions {
  /// The units in each hidden layer. {0} means no hidden layer.
  std::vector<std::size_t> hidden{};
  /// The recipe's limit on generations and its `stall` hold where they are unset, so a training may
  /// end well before its time limit.
  SolverOptions solver{};
  /// Unset: paper for AcoR and AcoRg, and else tuned.
  std::optional<Recipe> recipe{};
  std::optional<Activation> activation{};  ///< Of the hidden units.
  std::optional<Loss> loss{};
  std::optional<Scaling> scaling{};  ///< Of the inputs of dense networks.
  /// Adds decay / 2 times the squared weights to the loss summed over the rows; biases are free. Of
  /// several values, validation chooses one. With designs, it is Adam's `weight_decay` instead.
  std::vector<double> decay{};
  /// Folds within the training rows. 1 holds out a quarter of them, and 0 turns validation off.
  /// Look-up networks take the folds in turn, and each stops by its own.
  std::optional<std::size_t> validation_folds{};
  /// How many networks are averaged.
  std::optional<std::size_t> networks{};
  Metric metric = Metric::loss;
  Costs costs{};  ///< Ranks the ants by their mean cost, in place of `metric`.
  /// By label: how much a class's rows count in the loss, beside 1 for the others.
  std::map<std::string, double> class_weights{};
  bool balance_classes = false;  ///< Makes every class count equally in the loss.

  /// How many designs to try, with the default first. The model blends the best of them. What the
  /// options above set stays as it is. Unset: none, or 25 with `max_weights` or the
  /// effort `thorough`.
  std::optional<std::size_t> designs{};
  Designer designer = Designer::ants;
  /// Seeks the best model whose `Model::weights` are at most this many.
  std::optional<std::size_t> max_weights{};
  /// Trains this model's designs anew, with no search. Columns are matched by name.
  std::optional<Model> design_from{};
  /// If not empty, a search for designs keeps its state in this file, which must be a new one.
  std::filesystem::path checkpoint{};
  /// Goes on from `checkpoint`. The rows and the seed must be the same, and `designs` may grow.
  bool resume = false;
  /// If set, the folds of an evaluation, or else the networks of a search for designs, are trained
  /// by workers that call `answer_job`. Each has the whole time limit of its own options.
  Dispatch dispatch{};

  /// The label of the class that matters, for the metrics and for thresholds. The model keeps it.
  std::string positive{};
  /// Goes on from this model's weights, with rows that it has not seen. It keeps its networks, its
  /// inputs and its loss, and gains the labels that are new. New classes follow its own.
  std::optional<Model> from{};

  Effort effort = Effort::usual;
  std::vector<LearnerKind> learners{};  ///< The kinds that the model may have. Empty: any.

  /// Numeric inputs along which the prediction, or the positive one of two classes' probability,
  /// never falls. The model then has trees alone, unless the options ask for networks.
  std::vector<std::string> increasing{};
  std::vector<std::string> decreasing{};  ///< Those along which it never rises.
  /// An input to which the prediction is proportional, such as the years of a policy. The loss is
  /// then poisson by default.
  std::string exposure{};
  std::optional<double> tweedie_power{};  ///< Between 1 and 2. Unset: 1.5.
  /// Rows to validate on, in place of folds. Their columns are matched by name.
  std::optional<Dataset> validate_on{};
  /// Levels between 0 and 1. The model then gives those quantiles too, also in its exports.
  std::vector<double> quantiles{};
};

/// The scores of a training's own validation.
struct Validation {
  /// The scores of one fold's network and trees, at the chosen decay, epoch and shares. Those
  /// choices make them a little optimistic, while averaging the folds makes the model better.
  Metrics<double> metrics{};
  Metrics<double> baseline{};  ///< Of always predicting the class shares, or the mean.
  std::size_t rows = 0;
  /// False if there was no validation, and the metrics are the model's own on its training rows.
  bool held_out = false;
  /// The rows that were scored, among those of `TrainOptions::validate_on` if it is set.
  std::vector<std::size_t> test_indices{};
  std::vector<double> predictions{};       ///< For each scored row: a number, or a class's index.
  std::vector<ClassScore> class_scores{};  ///< In the order of the model's classes.
};

/// The error on held-out rows as a model is allowed to fit more closely.
struct ValidationCurve {
  /// For dense networks, the weight decays that were tried. Empty for look-up networks, which have
  /// the first one's error after each epoch from 0.
  std::vector<double> decays{};
  std::vector<double> errors{};  ///< Empty without validation, and for designs.
};

/// Where the ants that build trees laid their pheromone: the shares of their gain on held-out rows.
struct ColumnTrails {
  struct Pair {
    std::size_t first = 0;  ///< The index of an input.
    std::size_t second = 0;
    double share = 0;
  };

  std::vector<double> columns{};  ///< One for each of `Model::inputs`. Empty if no tree was built.
  std::vector<Pair> pairs{};      ///< Of columns that gained in one tree. The greatest come first.
};

/// A model and what it took to train it. The loss and the counts are those of its first network,
/// or of its trees if it has none.
struct Trained {
  Model model;
  /// What was minimised on the training rows: the loss, 1 - the metric, or the mean cost.
  double loss = 0;
  double decay = 0;  ///< For look-up networks, Adam's `weight_decay`.
  Validation validation{};
  StopReason reason = StopReason::running;
  std::size_t generations = 0;
  std::size_t evaluations = 0;
  Seconds elapsed{};  ///< Of the whole training.
  std::vector<Notice> notices{};
  std::vector<TriedDesign> tried{};  ///< The designs that a search scored, in its order.
  ValidationCurve validation_curve{};
  /// Where the table has ids that repeat, and no `Roles::group`: the score of a quick model on ids
  /// that it was not trained on.
  std::optional<StricterScore> unseen_groups{};
  /// Where the table has dates, and no `Roles::order`: a quick model's score on the latest fifth.
  std::optional<StricterScore> latest_rows{};
  ColumnTrails trails{};
  /// With several targets, the training of each. Only the model, the reason, the time and the
  /// notices are filled besides.
  std::vector<Trained> by_target{};
};

/// Fits a model to all rows. A limit or a cancellation gives the best model so far. Throws
/// OptionError for a bad option, and Error for a table that has nothing to learn from.
LASIUS_API Trained train(const Dataset& data, const TrainOptions& options = {});

/// Does one job of `TrainOptions::dispatch`. The table and the options must be those of its caller.
LASIUS_API std::string answer_job(const Dataset& data, const TrainOptions& options,
                                  const std::string& job);

}  // namespace lasius
