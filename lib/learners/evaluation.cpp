// The public functions of evaluation, which measure `train`.
#include <memory>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "evaluation/trials.hpp"
#include "learners/fit.hpp"
#include "model/ready_model.hpp"

namespace lasius {

namespace detail {
namespace {

Procedure procedure_of(TrainOptions training) {
  if (!training.checkpoint.empty() || training.from || training.validate_on)
    fail<OptionError>(
        "checkpoint, from and validate_on are options of train, not of an evaluation");
  const Dispatch dispatch = std::exchange(training.dispatch, {});
  const auto fit_model = [training](const Dataset& data, Rows rows, const RunOptions& run) {
    TrainOptions own = training;
    own.solver.run = run;
    const auto fitted = std::make_shared<Fit>(fit(data, rows, own));
    if (!own.quantiles.empty()) add_scatter(data, own, *fitted);
    return Learnt{
        .outputs = [fitted, data](Rows test) { return fitted->parts.answers(data, test); },
        .quantiles =
            [fitted, data](Rows test, std::span<const double> outputs) {
              const ReadyModel model(fitted->parts);
              return model.quantiles_around(outputs, {model.schema.inputs, data}, test,
                                            model.quantiles);
            },
        .reason = fitted->search.reason,
        .generations = fitted->search.generations,
        .evaluations = fitted->search.evaluations};
  };
  return {.fit = fit_model,
          .notices = [training](const Dataset& data) { return training_notices(data, training); },
          .run = training.solver.run,
          .costs = training.costs,
          .positive = training.positive,
          .dispatch = dispatch,
          .variance_power = variance_power_of(training),
          .exposure = training.exposure,
          .quantile_levels = training.quantiles};
}

}  // namespace
}  // namespace detail

std::string answer_job(const Dataset& data, const TrainOptions& options, const std::string& job) {
  std::string answer;
  detail::Workers(options.solver.run.threads).run([&] {
    answer = detail::is_trial(job) ? detail::answer_trial(data, detail::procedure_of(options), job)
                                   : detail::answer_design_job(data, options, job);
  });
  return answer;
}

Report cross_validate(const Dataset& data, const TrainOptions& training,
                      const CrossValidation& plan) {
  return detail::cross_validate(data, detail::procedure_of(training), plan);
}

Report holdout(const Dataset& data, const TrainOptions& training, const Holdout& plan) {
  return detail::holdout(data, detail::procedure_of(training), plan);
}

Report train_and_test(const Dataset& data, const Dataset& test, const TrainOptions& training) {
  return detail::train_and_test(data, test, detail::procedure_of(training));
}

BootstrapReport bootstrap(const Dataset& data, const TrainOptions& training,
                          const Bootstrap& plan) {
  return detail::bootstrap(data, detail::procedure_of(training), plan);
}

}  // namespace lasius
