#include "experiment/experiment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "options/flags.hpp"
#include "report/scores.hpp"

namespace lasius::cli {

Experiment::Experiment(Flags flags) : flags_(std::move(flags)) {
  if (flags_.methods.empty()) flags_.methods.emplace_back();
  const ReadOptions table = flags_.training.suited_to_loss(flags_.table);
  for (const std::string& path : flags_.paths) {
    const Dataset data = read_dataset(path, table);
    const std::vector<std::string>& several = data.roles().targets;
    if (several.empty()) static_cast<void>(data.target());  // throws if there is none
    notices_.emplace_back(path, data.notices());
    std::optional<Dataset> test;
    if (const auto& test_path = flags_.splits.test_path) {
      test = read_dataset_like(*test_path, data, flags_.table.dialect);
      notices_.emplace_back(*test_path, test->notices());
    }
    if (several.empty()) tables_.push_back({path, stem_of(path), data, test});
    for (const std::string& target : several) {
      tables_.push_back({path, stem_of(path) + ':' + target, data.for_target(target),
                         test ? std::optional(test->for_target(target)) : std::nullopt});
    }
  }
}

TrainOptions Experiment::options_of(std::size_t run) const {
  TrainOptions training = flags_.training.for_table(table_of(run).data);
  method_of(run).apply(training.solver);
  training.recipe = shared_recipe();
  return training;
}

Recipe Experiment::shared_recipe() const {
  if (const std::optional<Recipe> given = flags_.training.recipe()) return *given;
  const auto is_tuned = [](const NamedMethod& method) {
    return method.usual_recipe() == Recipe::tuned;
  };
  return std::ranges::any_of(flags_.methods, is_tuned) ? Recipe::tuned : Recipe::paper;
}

std::vector<Notice> Experiment::recipe_notices() const {
  std::vector<Notice> notices;
  if (flags_.training.recipe()) return notices;
  for (const NamedMethod& method : flags_.methods) {
    if (method.usual_recipe() == shared_recipe()) continue;
    notices.push_back(
        {.code = "shared-recipe",
         .text = fmt::format("{} uses the recipe {} here, like the methods beside it, and {} "
                             "when it is alone",
                             method.name, name_of(shared_recipe()), name_of(method.usual_recipe())),
         .remedies = {{"recipe", "", "sets it for all"}}});
  }
  return notices;
}

BootstrapReport Experiment::score(std::size_t run, const TrainOptions& training) const {
  constexpr std::size_t default_folds = 10;
  const Dataset& data = table_of(run).data;
  const SplitFlags& splits = flags_.splits;
  const std::size_t repeats = splits.repeats.value_or(1);
  if (const auto samples = splits.samples()) return bootstrap(data, training, {*samples});
  if (const auto& test = table_of(run).test) return {train_and_test(data, *test, training)};
  if (splits.holdout) return {holdout(data, training, {*splits.holdout, repeats})};
  return {cross_validate(data, training, {splits.folds.value_or(default_folds), repeats})};
}

}  // namespace lasius::cli
