#include "evaluation/trials.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/time_shares.hpp"
#include "evaluation/metrics.hpp"
#include "mlp/fit.hpp"

namespace lasius::detail {
namespace {

struct Outcome {
  Fold fold;
  Metrics<double> baseline;
  std::vector<std::vector<double>> confusion;
};

Metrics<double> measure_baseline(const Dataset& data, const Split& split) {
  const std::vector<double> constant = constant_outputs(data, split.train);
  std::vector<double> outputs;
  for (std::size_t i = 0; i < split.test.size(); ++i) {
    outputs.insert(outputs.end(), constant.begin(), constant.end());
  }
  return measure(data, split.test, outputs).metrics;
}

Outcome run_trial(const Dataset& data, const TrainOptions& training, const Split& split) {
  const Stopwatch watch;
  const Fit fitted = fit(data, split.train, training);
  const Seconds trained = watch.elapsed();
  const std::vector<double> outputs =
      fitted.parts.outputs({fitted.parts.encoding, data}, split.test);
  const Seconds predicted = watch.elapsed();
  Measurement measured = measure(data, split.test, outputs);
  return {
      .fold = {measured.metrics, split.train.size(), split.test.size(), fitted.search.reason,
               fitted.search.generations, fitted.search.evaluations, trained, predicted - trained},
      .baseline = measure_baseline(data, split),
      .confusion = std::move(measured.confusion)};
}

Report sum_up(std::vector<std::optional<Outcome>> outcomes) {
  const auto unfinished = [](const std::optional<Outcome>& outcome) {
    return !outcome || outcome->fold.reason == StopReason::cancelled;
  };
  Report report;
  report.cancelled = std::ranges::any_of(outcomes, unfinished);
  if (std::ranges::all_of(outcomes, unfinished)) {
    outcomes.resize(1);
  } else {
    std::erase_if(outcomes, unfinished);
  }
  std::vector<Metrics<double>> metrics;
  std::vector<Metrics<double>> baselines;
  for (const std::optional<Outcome>& outcome : outcomes) {
    if (!outcome) continue;
    report.folds.push_back(outcome->fold);
    metrics.push_back(outcome->fold);
    baselines.push_back(outcome->baseline);
    const std::size_t classes = outcome->confusion.size();
    report.confusion.resize(classes, std::vector<double>(classes));
    for (std::size_t c = 0; c < classes; ++c) {
      std::ranges::transform(report.confusion[c], outcome->confusion[c],
                             report.confusion[c].begin(), std::plus{});
    }
  }
  static_cast<Metrics<Statistic>&>(report) = summarise(metrics);
  report.baseline = summarise(baselines);
  return report;
}

}  // namespace

Report run_trials(const Dataset& data, const TrainOptions& training, const Trials& trials) {
  const RunOptions& run = training.solver.run;
  validate(run);
  const Stopwatch watch;
  TimeShares time(run.time_limit, trials.count);
  std::mutex callback_mutex;
  std::vector<std::optional<Outcome>> outcomes(trials.count);
  Workers(run.threads).run([&] {
    parallel_for(trials.count, [&](std::size_t trial) {
      if (trial > 0 && run.cancel.stop_requested()) return;
      TrainOptions own = training;
      own.solver.run.seed = stream_key(run.seed, trial);
      own.solver.run.time_limit = time.take();
      own.solver.run.on_generation = one_at_a_time(run.on_generation, callback_mutex);
      outcomes[trial] = run_trial(data, own, trials.split(trial));
    });
  });
  Report report = sum_up(std::move(outcomes));
  report.elapsed = watch.elapsed();
  return report;
}

}  // namespace lasius::detail
