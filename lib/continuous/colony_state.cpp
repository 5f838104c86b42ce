#include "continuous/colony_state.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "continuous/evaluations.hpp"
#include "continuous/linear_region.hpp"
#include "continuous/local/sqp.hpp"
#include "continuous/method_list.hpp"
#include "core/checks.hpp"

namespace lasius {

using detail::fail;

namespace {

/// The default budget that SolverOptions::run documents.
constexpr std::size_t default_evaluations_a_variable = 10'000;
/// The ants' share while neither they nor the local search gain: ants find new basins more often.
constexpr double minimize_ant_share = 0.95;

detail::Box<double> box_of(const detail::Codec& codec, const SolverOptions& options) {
  detail::Box<double> box = codec.box();
  box.confine_to(detail::linear_region(codec, options.linear_constraints));
  return box;
}

/// The search that the options ask for on a user's objective. Throws OptionError.
detail::Strategy<double> strategy_of(const SolverOptions& options, detail::Codec& codec,
                                     const detail::Box<double>& box) {
  detail::check_objective_options(options);
  detail::Strategy<double> strategy;
  strategy.local_search = detail::make_local_search(options, box);
  strategy.ants = detail::make_ants({box, options});
  strategy.schedule = {.usual_ant_share = minimize_ant_share,
                       .ants_always = detail::declaration_of(options.method).ants_always,
                       .ants_only_start = !detail::has_ants(options)};
  for (const std::vector<double>& point : options.start) {
    strategy.start.push_back(codec.encode(point));
  }
  return strategy;
}

}  // namespace

Colony::State::State(const Space& space, SolverOptions given)
    : codec(space),
      options(with_budget(std::move(given))),
      method(detail::declaration_of(options.method)),
      box(box_of(codec, options)),
      search(box, strategy_of(options, codec, box), search_options()),
      workers(std::make_unique<detail::Workers>(options.run.threads)) {}

std::size_t Colony::State::default_budget() const {
  return default_evaluations_a_variable * codec.size();
}

SolverOptions Colony::State::with_budget(SolverOptions given) const {
  if (!detail::has_budget(given.run)) given.run.max_evaluations = default_budget();
  return given;
}

double Colony::State::sign() const { return options.maximize ? -1 : 1; }

RunOptions Colony::State::search_options() {
  RunOptions run = options.run;
  if (run.stop_at) *run.stop_at *= sign();
  if (!run.on_generation) return run;
  run.on_generation = [this](Progress progress) {
    const std::vector<double> best = best_point();
    progress.best = best;
    progress.best_value *= sign();
    return options.run.on_generation(progress);
  };
  return run;
}

std::vector<double> Colony::State::best_point() const {
  std::vector<double> best(search.best().scored ? codec.size() : 0);
  if (!best.empty()) codec.decode(search.best().point.data(), best.data());
  return best;
}

void Colony::State::agree_on_gradients(bool given) {
  const bool first = search.stop_rule().counts().evaluations == 0;
  if (!given && method.info.needs_gradient) {
    fail<OptionError>("method is {}, which needs an objective that gives a gradient",
                      method.type_name);
  }
  if (!given && !first && search.expects_gradients()) {
    fail<OptionError>("this search began with gradients, and needs them to go on");
  }
  if (first) search.expect_gradients(given);
}

void Colony::State::ask() {
  batch = search.ask();
  cells.resize(batch.size() * codec.size());
  points.clear();
  for (const Solution* solution : batch) {
    double* values = &cells[points.size() * codec.size()];
    codec.decode(solution->point.data(), values);
    points.emplace_back(values, codec.size());
  }
}

std::span<double> Colony::State::gradient_of(std::size_t i) const {
  return {batch[i]->gradient.data(), batch[i]->wants_gradient ? codec.size() : 0};
}

void Colony::State::record(std::size_t i, const Evaluation& evaluation) const {
  Solution& solution = *batch[i];
  detail::write_evaluation(evaluation, options, solution);
  solution.has_gradient = solution.wants_gradient && !solution.score.failed();
  if (!solution.has_gradient) return;
  for (double& slope : gradient_of(i)) slope *= sign();
  codec.pull_back(points[i].data(), solution.gradient.data());
}

void Colony::State::evaluate(const detail::ObjectiveCalls& calls) {
  const detail::StopRule& stop = search.stop_rule();
  if (calls.takes_batches()) {
    if (!stop.may_evaluate(0)) return;
    std::vector<Evaluation> results(batch.size());
    calls.at_points(points, results);
    for (const Evaluation& result : results) detail::check_evaluation(result, options);
    for (std::size_t i = 0; i < batch.size(); ++i) record(i, results[i]);
    return;
  }
  const auto call = [&](std::size_t i) {
    if (!stop.may_evaluate(i)) return;
    std::ranges::fill(gradient_of(i), 0.0);
    const Evaluation result = calls.at_point(points[i], gradient_of(i));
    detail::check_evaluation(result, options);
    record(i, result);
  };
  if (options.run.concurrent_calls) return detail::parallel_for(batch.size(), call);
  for (std::size_t i = 0; i < batch.size(); ++i) call(i);
}

void Colony::State::choose_local_search(const Solution& result) {
  const bool may_choose = options.objectives == 1 && !options.local_search && !options.noisy;
  const bool is_constrained = !result.constraints.empty() || box.region() != nullptr;
  const bool linearises = is_constrained && codec.size() <= detail::most_sqp_variables;
  if (!may_choose || (!linearises && result.outputs.empty()) || !detail::has_local_search(options))
    return;
  const SolverOptions chosen{.local_search =
                                 linearises ? LocalSearch(Sqp{}) : LevenbergMarquardt{}};
  if (search.replace_local_search(detail::make_local_search(chosen, box))) {
    options.local_search = chosen.local_search;
  }
}

void Colony::State::tell() {
  for (const Solution* result : batch) choose_local_search(*result);
  batch = {};
  search.tell();
}

std::optional<std::vector<double>> Colony::State::ask_one() {
  std::optional<std::vector<double>> point;
  one_worker.run([&] { point = single_points.ask(); });
  return point;
}

void Colony::State::tell_one(const std::vector<double>& point, const Evaluation& evaluation) {
  detail::check_evaluation(evaluation, options);
  if (!evaluation.remembered) agree_on_gradients(false);
  Solution result;
  detail::write_evaluation(evaluation, options, result);
  result.score.violation +=
      detail::linear_violation(options.linear_constraints, point, options.equality_tolerance);
  choose_local_search(result);
  one_worker.run([&] { single_points.tell(point, std::move(result)); });
  batch = {};
}

void Colony::State::run_asynchronously(const detail::ObjectiveCalls& calls) {
  std::mutex mutex;
  bool has_thrown = false;
  const auto work = [&](std::size_t /*thread*/) {
    std::unique_lock lock(mutex);
    try {
      while (const auto point = has_thrown ? std::nullopt : ask_one()) {
        lock.unlock();
        const Evaluation evaluation = calls.without_gradient(*point);
        lock.lock();
        tell_one(*point, evaluation);
      }
    } catch (...) {
      if (!lock) lock.lock();
      has_thrown = true;
      throw;
    }
  };
  single_points.forget_those_under_way();
  const bool is_concurrent = options.run.concurrent_calls && !calls.takes_batches();
  detail::parallel_for(is_concurrent ? detail::worker_count() : 1, work);
}

}  // namespace lasius
