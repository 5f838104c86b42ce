#include "learners/blend/continued_fit.hpp"

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "data/sparse.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"
#include "learners/blend/blend.hpp"
#include "learners/blend/growth.hpp"
#include "learners/blend/learners.hpp"
#include "metrics/measure.hpp"
#include "model/ready_model.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t fewest_new_rows = 20;

/// Each member goes on with its own learner.
std::vector<ChosenLearner> learners_of(const ModelParts& parts, const TrainOptions& options,
                                       Task task, std::size_t rows) {
  constexpr std::size_t folds_of_few_rows = 2;  // so that all of them are held out
  std::vector<ChosenLearner> chosen;
  for (const auto& [member, share] : parts.members) {
    TrainOptions& own =
        chosen.emplace_back(ChosenLearner{&learner_of(*member), options, share}).options;
    const MemberFacts facts = member->facts();
    if (facts.networks > facts.lookup_networks && mini_batch_options(options.solver))
      fail<OptionError>("the model of from has dense networks, which adam cannot train");
    if (facts.networks > facts.lookup_networks) continue;
    if (const std::string_view dense_only = dense_option(options, task);
        !dense_only.empty() && facts.networks > 0) {
      fail<OptionError>("the model of from has look-up networks, which cannot be used with {}",
                        dense_only);
    }
    if (!own.validation_folds && !own.validate_on && rows < rows_beyond_doubt)
      own.validation_folds = folds_of_few_rows;
  }
  return chosen;
}

std::vector<std::string> left_out_columns(const ModelParts& parts, const Dataset& data) {
  const ColumnIndex known(parts.schema.inputs);
  const Roles& roles = data.roles();
  std::vector<std::string> names;
  for (const Column& column : stored_columns(data)) {
    const std::string& name = column.name;
    const bool has_role =
        name == roles.target || name == roles.weight || name == roles.group || name == roles.order;
    if (!has_role && !known.find(name)) names.push_back(name);
  }
  return names;
}

/// The model's classes that the new rows lack. Throws Error for many, which would be forgotten.
std::vector<std::string> absent_classes(const ModelParts& old, const Dataset& data, Rows rows) {
  constexpr std::size_t classes_for_one_absent = 10;
  const std::vector<std::string>& known = old.schema.target.labels;
  const std::vector<double> shares = constant_outputs(data, rows);
  std::vector<std::string> absent;
  for (std::size_t c = 0; c < known.size(); ++c) {
    if (shares[c] == 0) absent.push_back(known[c]);
  }
  if (absent.size() * classes_for_one_absent <= known.size()) return absent;
  fail("the model of from would forget the classes that no new row has: {}; add some rows of them",
       quoted_list(absent));
}

void undo_doubtful_training(const ModelParts& start, const Dataset& data, Rows rows,
                            const TrainOptions& options, Fit& fitted) {
  if (rows.size() >= rows_beyond_doubt || fitted.scored.rows.empty()) return;
  const Criterion criterion(data, rows, options);
  const HeldOut before{fitted.scored.rows, start.answers(data, fitted.scored.rows)};
  const Outputs& scale = start.outputs;
  const Lead lead(fitted.scored.losses(data, criterion, scale),
                  before.losses(data, criterion, scale));
  // A lead must be this many standard errors, since these rows also chose the epochs or decay.
  constexpr double clear_lead = 3;
  if (before.rows.size() >= fewest_new_rows && lead.exceeds(clear_lead)) return;
  fitted.parts = start;
  fitted.validate_on(before, data, rows, criterion.goal);
  fitted.notices.push_back({.code = "kept-model",
                            .text = fmt::format("the {} new rows gave no clear gain, so the old "
                                                "model is kept, and not the one trained on them",
                                                rows.size()),
                            .count = rows.size()});
}

std::vector<Notice> notices_of_change(const ModelParts& old, const Dataset& data, Rows rows) {
  std::vector<Notice> notices;
  const auto add = [&](const char* code, std::string_view what,
                       std::span<const std::string> names) {
    if (names.empty()) return;
    notices.push_back({.code = code,
                       .text = fmt::format("{}: {}", what, quoted_list(names)),
                       .count = names.size()});
  };
  add("unknown-columns", "left out the columns that are no inputs of the model",
      left_out_columns(old, data));
  const std::span classes(data.target().labels);
  const std::size_t known = old.schema.target.labels.size();
  add("new-classes", "the model gains the classes that are new", classes.subspan(known));
  add("absent-classes", "the model will tend to forget the classes that no new row has",
      absent_classes(old, data, rows));
  return notices;
}

std::optional<Notice> new_labels_notice(std::span<const Column> old,
                                        std::span<const Column> grown) {
  std::vector<std::string> gained;
  for (std::size_t input = 0; input < old.size(); ++input) {
    for (const std::string& label :
         std::span(grown[input].labels).subspan(old[input].labels.size())) {
      gained.push_back(fmt::format("{}={}", old[input].name, label));
    }
  }
  if (gained.empty()) return std::nullopt;
  return Notice{.code = "new-labels",
                .text = fmt::format("the model gains {}: {}", amount_of(gained.size(), "new label"),
                                    quoted_list(gained)),
                .count = gained.size()};
}

}  // namespace

TrainOptions with_inherited_options(TrainOptions options) {
  const ModelParts& parts = ReadyModel::of(*options.from);
  const Loss loss = parts.outputs.loss;
  const std::string exposure = parts.exposure ? parts.schema.inputs[*parts.exposure].name : "";
  const bool has_other_positive = !options.positive.empty() && options.positive != parts.positive;
  const bool breaks_orders =
      (!Monotone::of(options).empty() && Monotone::of(options) != parts.monotone) ||
      (!parts.monotone.empty() && has_other_positive);
  const std::array<std::pair<bool, std::string_view>, 13> settled{
      {{!options.hidden.empty(), "hidden"},
       {options.activation.has_value(), "activation"},
       {options.scaling.has_value(), "scaling"},
       {options.networks.has_value(), "networks"},
       {options.designs.has_value(), "designs"},
       {options.max_weights.has_value(), "max_weights"},
       {options.design_from.has_value(), "design_from"},
       {!options.learners.empty(), "learners"},
       {options.effort == Effort::thorough, "the effort thorough"},
       {options.loss.value_or(loss) != loss, "another loss"},
       {options.tweedie_power && options.tweedie_power != parts.outputs.variance_power,
        "another tweedie_power"},
       {!options.exposure.empty() && options.exposure != exposure, "another exposure"},
       {breaks_orders, "other monotone columns, or another positive class for them"}}};
  for (const auto& [is_given, name] : settled) {
    if (is_given)
      fail<OptionError>("from keeps the model as it is built, so it cannot take {}", name);
  }
  options.loss = loss;
  if (loss == Loss::tweedie) options.tweedie_power = parts.outputs.variance_power;
  options.exposure = exposure;
  if (options.quantiles.empty()) options.quantiles = parts.quantiles;
  options.increasing = parts.monotone.increasing;
  options.decreasing = parts.monotone.decreasing;
  if (options.positive.empty()) options.positive = parts.positive;
  if (ClassPriorities::of(options) != ClassPriorities{}) return options;
  options.metric = parts.priorities.metric;
  options.costs = parts.priorities.costs;
  options.class_weights = parts.priorities.class_weights;
  options.balance_classes = parts.priorities.balance_classes;
  return options;
}

Fit fit_continued(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group) {
  const ModelParts& old = ReadyModel::of(*options.from);
  const std::vector<ChosenLearner> chosen = learners_of(old, options, data.task(), rows.size());
  const std::size_t classes = data.target().labels.size();
  if (!options.costs.empty() && options.costs == old.priorities.costs &&
      options.costs.size() < classes) {
    fail<OptionError>("the model of from was trained with costs, so give costs for all {} classes",
                      classes);
  }
  if (rows.size() < fewest_new_rows) {
    fail(
        "from needs at least {} new rows, to tell a gain from a loss, and the table has {}; gather "
        "more, or train on the old rows and the new together",
        fewest_new_rows, rows.size());
  }
  const std::vector<Notice> changes = notices_of_change(old, data, rows);

  ModelParts start = grown_for(old, data, rows);
  start.adjustment.trends.clear();  // they were subtracted from the target
  Fit fitted = fit_blend(data, rows, chosen, group, {.start = &start});

  fitted.parts.adjustment = start.adjustment;
  undo_doubtful_training(start, data, rows, options, fitted);

  fitted.parts.scatter = start.scatter;
  if (rows.size() < rows_beyond_doubt) fitted.parts.background = old.background;
  fitted.had_a_start = true;
  if (auto notice = new_labels_notice(old.schema.inputs, start.schema.inputs))
    fitted.notices.push_back(*notice);
  fitted.notices.insert(fitted.notices.end(), changes.begin(), changes.end());
  return fitted;
}

}  // namespace lasius::detail
