#include "learners/common/option_checks.hpp"

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "core/stop_rule.hpp"
#include "lasius/internal/spellings.hpp"
#include "model/outputs.hpp"

namespace lasius::detail {
namespace {

void check_network(const TrainOptions& options, Task task) {
  constexpr std::size_t most_units = 1'000'000;
  constexpr std::size_t most_networks = 1'000;
  for (const std::size_t units : options.hidden) {
    const bool is_legal = has_no_hidden_layer(options) || (units >= 1 && units <= most_units);
    require(is_legal, "a hidden layer's size", units, "from 1 to 1,000,000");
  }
  if (options.loss && !suits(*options.loss, task)) {
    fail<OptionError>("loss is {}, which is not for {}", name_of(*options.loss),
                      task == Task::regression ? "a regression" : "classes");
  }
  const std::size_t networks = options.networks.value_or(1);
  require(networks >= 1 && networks <= most_networks, "networks", networks, "from 1 to 1,000");
}

void check_solver(const SolverOptions& solver) {
  validate(solver.run);
  if (!solver.start.empty() || solver.maximize) {
    fail<OptionError>("start and maximize are options of minimize, not of training");
  }
  if (solver.costly || solver.noisy || solver.asynchronous || solver.objectives != 1) {
    fail<OptionError>(
        "costly, noisy, objectives and asynchronous are options of minimize, not of training");
  }
  declaration_of(solver.method).validate();
}

void check_validation(const TrainOptions& options) {
  constexpr std::size_t most_folds = 100;
  for (const double decay : options.decay) require_non_negative("decay", decay);
  const bool has_choice = options.decay.size() > 1;
  const std::size_t folds = options.validation_folds.value_or(1);
  require(folds <= most_folds && (folds > 0 || !has_choice), "validation_folds", folds,
          "at most 100, and at least 1 to choose among decays");
  if (options.validate_on && options.validation_folds)
    fail<OptionError>("give validate_on or validation_folds, not both");
}

void check_amount_options(const TrainOptions& options, Task task) {
  if (!options.exposure.empty() && task != Task::regression)
    fail<OptionError>("exposure needs a target of numbers, and this one has classes");
  if (!options.quantiles.empty() && task != Task::regression)
    fail<OptionError>("quantiles need a target of numbers, and this one has classes");
  if (!options.quantiles.empty() && options.validation_folds == 0U)
    fail<OptionError>("quantiles come from held-out rows, so validation_folds cannot be 0");
  for (const double level : options.quantiles)
    require(level >= 0.005 && level <= 0.995, "quantiles", level, "from 0.005 to 0.995");
  if (std::ranges::count(options.decreasing, options.exposure) > 0)
    fail<OptionError>("decreasing cannot name the exposure, with which the prediction rises");
  if (!options.tweedie_power) return;
  if (options.loss != Loss::tweedie) fail<OptionError>("tweedie_power needs the loss tweedie");
  const double power = *options.tweedie_power;
  require(power >= 1.01 && power <= 1.99, "tweedie_power", power, "from 1.01 to 1.99");
}

}  // namespace

void check_training_options(const TrainOptions& options, Task task) {
  check_amount_options(options, task);
  check_network(options, task);
  check_solver(options.solver);
  check_validation(options);
}

}  // namespace lasius::detail
