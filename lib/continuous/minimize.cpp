// The public face of Search: `minimize` and Colony.
#include <algorithm>
#include <variant>

#include "continuous/search.hpp"
#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "lasius/continuous.hpp"

namespace lasius {
namespace {

using detail::Batch;
using detail::fail;
using detail::Score;
using Solution = detail::Solution<double>;
using Search = detail::Search<double>;

constexpr std::size_t default_evaluations_a_variable = 10'000;

Search start_search(const Space& space, const SolverOptions& options) {
  detail::require(!space.empty(), "the number of variables", 0, "at least 1");
  detail::Box<double> box(space.size());
  for (std::size_t j = 0; j < space.size(); ++j) box.set(j, space[j].bounds(), space[j].start());
  RunOptions run = options.run;
  if (!detail::has_budget(run)) run.max_evaluations = default_evaluations_a_variable * space.size();
  return {
      std::move(box),
      std::visit([](const auto& method) { return detail::gaussian_rule(method); }, options.method),
      run};
}

void record(Solution& solution, double value) {
  solution.score = Score::of(value);
  solution.scored = true;
  solution.has_gradient = solution.wants_gradient && !solution.score.failed();
}

Result<std::vector<double>> result_of(const Search& search) {
  Result<std::vector<double>> result{.best = {search.best().begin(), search.best().end()}};
  result.feasible = !search.best_score().failed();
  if (result.feasible) result.value = search.best_score().value;
  search.stop_rule().describe(result);
  return result;
}

}  // namespace

Result<std::vector<double>> minimize(const GradientObjective& objective, const Space& space,
                                     const SolverOptions& options) {
  detail::require(objective != nullptr, "the objective", "empty", "a function");
  Search search = start_search(space, options);
  const auto evaluate = [&](Batch<double> batch, const detail::StopRule& stop) {
    const auto call = [&](std::size_t i) {
      if (!stop.may_evaluate(i)) return;
      Solution& solution = *batch[i];
      const std::span gradient(solution.gradient, solution.wants_gradient ? space.size() : 0);
      std::ranges::fill(gradient, 0.0);
      record(solution, objective({solution.point, space.size()}, gradient));
    };
    if (options.run.concurrent_calls) return detail::parallel_for(batch.size(), call);
    for (std::size_t i = 0; i < batch.size(); ++i) call(i);
  };
  detail::Workers(options.run.threads).run([&] { search.run(evaluate); });
  return result_of(search);
}

Result<std::vector<double>> minimize(const Objective& objective, const Space& space,
                                     const SolverOptions& options) {
  detail::require(objective != nullptr, "the objective", "empty", "a function");
  if (std::holds_alternative<AcoRg>(options.method)) {
    fail<OptionError>("method is AcoRg, which needs an objective that gives a gradient");
  }
  return minimize([&](std::span<const double> x, std::span<double>) { return objective(x); }, space,
                  options);
}

struct Colony::State {
  State(const Space& space, const SolverOptions& options)
      : dimensions(space.size()),
        search(start_search(space, options)),
        workers(options.run.threads) {}

  std::size_t dimensions;
  Search search;
  detail::Workers workers;
  Batch<double> batch;
  std::vector<std::span<const double>> points;
};

Colony::Colony(const Space& space, const SolverOptions& options)
    : state_(std::make_unique<State>(space, options)) {}
Colony::Colony(Colony&& other) noexcept = default;
Colony& Colony::operator=(Colony&& other) noexcept = default;
Colony::~Colony() = default;

bool Colony::done() const { return state_->search.stop_rule().done(); }

std::span<const std::span<const double>> Colony::ask() {
  State& state = *state_;
  state.workers.run([&] { state.batch = state.search.ask(); });
  state.points.clear();
  for (const Solution* solution : state.batch) {
    state.points.emplace_back(solution->point, state.dimensions);
  }
  return state.points;
}

void Colony::tell(std::span<const double> values, std::span<const double> gradients) {
  State& state = *state_;
  const std::size_t asked = state.batch.size();
  if (asked == 0) fail<OptionError>("tell must follow an ask that gave points");
  if (values.size() != asked) {
    fail<OptionError>("tell got {} values, but {} points were asked", values.size(), asked);
  }
  const bool needed = std::ranges::any_of(state.batch, &Solution::wants_gradient);
  if ((needed || !gradients.empty()) && gradients.size() != asked * state.dimensions) {
    fail<OptionError>("tell got {} gradient components, but needs {} for each of {} points",
                      gradients.size(), state.dimensions, asked);
  }
  for (std::size_t i = 0; i < asked; ++i) {
    Solution& solution = *state.batch[i];
    if (solution.wants_gradient) {
      std::copy_n(&gradients[i * state.dimensions], state.dimensions, solution.gradient);
    }
    record(solution, values[i]);
  }
  state.batch = {};
  state.search.tell();
}

Result<std::vector<double>> Colony::result() const { return result_of(state_->search); }

}  // namespace lasius
