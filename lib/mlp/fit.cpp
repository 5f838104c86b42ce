#include "mlp/fit.hpp"

#include <utility>

#include "core/parallel.hpp"
#include "core/time_shares.hpp"
#include "mlp/metrics.hpp"
#include "mlp/selection.hpp"

namespace lasius {
namespace detail {
namespace {

/// Both stages of one network, within one set of limits.
Result<Weights> fit_network(const NetworkSearch& search, RunOptions run, const Weights& start) {
  if (!search.needs_refining()) return search.fit(run, start);
  RunOptions first = run;
  first.stop_at.reset();
  if (run.time_limit) *first.time_limit *= 0.7;
  if (run.max_evaluations)
    first.max_evaluations = std::max<std::size_t>(*run.max_evaluations / 2, 1);
  if (run.max_generations) first.max_generations = *run.max_generations / 2;
  Result<Weights> smooth = search.fit(first, start);
  if (run.max_evaluations == smooth.evaluations) return smooth;

  run.time_limit = time_after(run.time_limit, smooth.elapsed);
  if (run.max_evaluations) *run.max_evaluations -= smooth.evaluations;
  if (run.max_generations) *run.max_generations -= smooth.generations;
  if (run.on_generation) {
    run.on_generation = [&](Progress progress) {
      progress.generation += smooth.generations;
      progress.evaluations += smooth.evaluations;
      return first.on_generation(progress);
    };
  }
  Result<Weights> refined = search.refine(run, smooth.best);
  refined.generations += smooth.generations;
  refined.evaluations += smooth.evaluations;
  return refined;
}

}  // namespace

Fit fit(const Dataset& data, Rows rows, const TrainOptions& options) {
  const Stopwatch watch;
  Design design(data, rows, options);
  design.solver.run.time_limit = time_after(design.solver.run.time_limit, watch.elapsed());
  SearchGroup group(design.solver.run);
  Selection selection = select_decay(design, data, rows, group, design.networks);

  // The folds' networks go on with all rows, so that even an interrupted training has a model.
  std::size_t count = design.networks;
  if (group.interruption() != StopReason::running || selection.out_of_time) {
    count = std::min(count, selection.networks.size() + (selection.networks.empty() ? 1 : 0));
  }
  selection.networks.resize(count);
  const Examples examples(design, data, rows);
  TimeShares time(group.time_left(), count);
  std::vector<Result<Weights>> results(count);
  parallel_for(count, [&](std::size_t n) {
    results[n] = fit_network({design, examples, selection.decay, n}, group.options(n, time.take()),
                             selection.networks[n]);
  });

  Fit fitted{{std::move(design.encoding), design.network, {}},
             results.front(),
             selection.decay,
             selection.validation};
  for (std::size_t n = 0; n < count; ++n) {
    Result<Weights>& result = results[n];
    const bool behind =
        was_interrupted(result.reason) && !(result.value <= 1.5 * fitted.search.value);
    if (!behind || fitted.parts.members.empty())
      fitted.parts.members.push_back({design.network_of(n).unit, std::move(result.best)});
  }
  if (selection.out_of_time) fitted.search.reason = StopReason::time_limit;
  if (group.interruption() != StopReason::running) fitted.search.reason = group.interruption();
  fitted.search.elapsed = watch.elapsed();
  return fitted;
}

}  // namespace detail

Trained train(const Dataset& data, const TrainOptions& options) {
  const std::vector<std::size_t> rows = detail::all_rows(data);
  detail::Fit fit;
  detail::Workers(options.solver.run.threads).run([&] {
    fit = detail::fit(data, rows, options);
    if (fit.validation) return;
    const std::vector<double> outputs = fit.parts.outputs({fit.parts.encoding, data}, rows);
    fit.validation = {.metrics = detail::measure(data, rows, outputs, options.costs).metrics,
                      .baseline = detail::measure_baseline(data, rows, rows, options.costs),
                      .rows = rows.size()};
  });
  return {.model = std::move(fit.parts).to_model(),
          .loss = fit.search.value,
          .decay = fit.decay,
          .validation = *fit.validation,
          .reason = fit.search.reason,
          .generations = fit.search.generations,
          .evaluations = fit.search.evaluations,
          .elapsed = fit.search.elapsed};
}

}  // namespace lasius
