#include "learners/design/design_options.hpp"

#include <string_view>

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "learners/blend/learner_choice.hpp"

namespace lasius::detail {
namespace {

void check_without_search(const TrainOptions& options, Task task) {
  if (!options.checkpoint.empty()) fail<OptionError>("checkpoint needs a search: set designs");
  if (options.dispatch) fail<OptionError>("only a search has jobs to dispatch: set designs");
  if (options.designer != Designer::ants && !may_have(LearnerKind::trees, options, task))
    fail<OptionError>("designer needs a search or trees: set designs");
}

void check_search(const TrainOptions& options) {
  constexpr std::size_t most_designs = 100'000;
  if (options.design_from) {
    fail<OptionError>("design_from makes no search, so it takes neither designs nor max_weights");
  }
  require(designs_to_try(options) <= most_designs, "designs", designs_to_try(options),
          "at most 100,000");
  require(options.validation_folds != 0U, "validation_folds", 0, "at least 1 to compare designs");
}

}  // namespace

std::size_t designs_to_try(const TrainOptions& options) {
  constexpr std::size_t usual_designs = 25;
  const bool is_thorough = options.effort == Effort::thorough && !options.design_from;
  const bool searches = (options.max_weights || is_thorough) && !lists_only_trees(options);
  return options.designs.value_or(searches ? usual_designs : 0);
}

bool wants_designs(const TrainOptions& options) {
  const bool has_given_designs = options.design_from && !options.design_from->designs().empty();
  return designs_to_try(options) > 0 || has_given_designs;
}

TrainOptions with_decay_moved(TrainOptions options) {
  if (!wants_designs(options) || options.decay.empty()) return options;
  if (options.solver.local_search && !mini_batch_options(options.solver)) return options;
  Adam adam = mini_batch_options(options.solver).value_or(Adam{});
  if (options.decay.size() > 1 || options.decay.front() > 1 || adam.weight_decay) {
    fail<OptionError>(
        "with designs, decay is adam's weight_decay, which takes one value from 0 to 1");
  }
  adam.weight_decay = options.decay.front();
  options.solver.local_search = adam;
  options.decay.clear();
  return options;
}

TrainOptions without_search(TrainOptions options) {
  if (wants_designs(options)) options.decay.clear();  // it was Adam's
  options.designs.reset();
  options.designer = Designer::ants;
  options.max_weights.reset();
  options.design_from.reset();
  options.checkpoint.clear();
  options.resume = false;
  options.dispatch = {};
  options.solver.run.on_generation = {};
  return options;
}

void check_design_options(const TrainOptions& options, Task task) {
  if (options.resume && options.checkpoint.empty()) fail<OptionError>("resume needs a checkpoint");
  if (options.max_weights && !lists_only_trees(options)) {
    require(designs_to_try(options) >= 2, "designs", designs_to_try(options),
            "at least 2 with max_weights, since the default design comes first");
  }
  if (designs_to_try(options) > 0) {
    check_search(options);
  } else {
    check_without_search(options, task);
  }
  if (!wants_designs(options)) return;
  const std::string_view dense_only = dense_option(with_decay_moved(options), task);
  if (dense_only.empty()) return;
  fail<OptionError>("{} are look-up networks, which adam trains, and cannot be used with {}",
                    options.designs || options.effort != Effort::thorough
                        ? "designs"
                        : "the designs of the effort thorough",
                    dense_only);
}

}  // namespace lasius::detail
