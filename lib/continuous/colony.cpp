// The public face of Search: Colony and `minimize`.
#include <algorithm>
#include <utility>
#include <variant>

#include "continuous/ants/pareto_ants.hpp"
#include "continuous/checkpoint.hpp"
#include "continuous/colony_state.hpp"
#include "continuous/evaluations.hpp"
#include "continuous/search/dominance.hpp"
#include "core/checks.hpp"
#include "core/files.hpp"
#include "lasius/continuous.hpp"
#include "lasius/system.hpp"

namespace lasius {

using detail::fail;

Colony::Colony(const Space& space, const SolverOptions& options)
    : state_(std::make_unique<State>(space, options)) {}
Colony::Colony(Colony&& other) noexcept = default;
Colony& Colony::operator=(Colony&& other) noexcept = default;
Colony::~Colony() = default;

Colony Colony::load(const std::filesystem::path& path, const RunOptions& run) {
  const std::string text = detail::read_file(path);
  std::optional<Colony> colony;
  try {
    detail::read_checkpoint(text, [&](const detail::Setup& setup, detail::Record& record) {
      State& state = *colony.emplace(setup.space, setup.options).state_;
      state.options.run = setup.options.run;  // without the budget that stands in for a time limit
      state.workers->run([&] { state.search.transfer(record); });
    });
  } catch (const Error& error) {
    fail("{}: {}", path.string(), error.what());
  }
  colony->resume(run);
  return std::move(*colony);
}

void Colony::save(const std::filesystem::path& path) const {
  replace_file(path, detail::write_checkpoint({space(), options()}, [&](detail::Record& record) {
                 state_->search.transfer(record);
               }));
}

void Colony::resume(const RunOptions& run) {
  detail::validate(run);
  State& state = *state_;
  detail::check_objective_options({.run = run, .objectives = state.options.objectives});
  RunOptions old = std::exchange(state.options.run, run);
  RunOptions& next = state.options.run;
  const bool spent = state.search.stop_rule().counts().evaluations >= state.default_budget();
  if (run.time_limit && spent && old.max_evaluations == state.default_budget()) {
    old.max_evaluations.reset();
  }
  next.seed = old.seed;
  if (!next.max_evaluations) next.max_evaluations = old.max_evaluations;
  if (!next.max_generations) next.max_generations = old.max_generations;
  if (!next.stall) next.stall = old.stall;
  if (!next.stop_at) next.stop_at = old.stop_at;
  state.options = state.with_budget(std::move(state.options));
  if (next.threads != old.threads) state.workers = std::make_unique<detail::Workers>(next.threads);
  state.batch = {};
  state.single_points.forget_those_under_way();
  state.search.stop_rule().resume(state.search_options());
}

bool Colony::done() const { return state_->search.stop_rule().done(); }
const Space& Colony::space() const { return state_->codec.space(); }
const SolverOptions& Colony::options() const { return state_->options; }

std::span<const std::span<const double>> Colony::ask() {
  state_->workers->run([&] { state_->ask(); });
  return state_->points;
}

void Colony::tell(std::span<const double> values, std::span<const double> gradients) {
  std::vector<Evaluation> evaluations;
  evaluations.reserve(values.size());
  for (const double value : values) evaluations.push_back({.value = value});
  tell(evaluations, gradients);
}

void Colony::tell(std::span<const Evaluation> evaluations, std::span<const double> gradients) {
  State& state = *state_;
  const std::size_t asked = state.batch.size();
  const std::size_t size = state.codec.size();
  if (asked == 0) fail<OptionError>("tell must follow an ask that gave points");
  if (evaluations.size() != asked) {
    fail<OptionError>("tell got {} values, but {} points were asked", evaluations.size(), asked);
  }
  if (!gradients.empty() && gradients.size() != asked * size) {
    fail<OptionError>("tell got {} gradient components, but needs {} for each of {} points",
                      gradients.size(), size, asked);
  }
  for (const Evaluation& evaluation : evaluations)
    detail::check_evaluation(evaluation, state.options);
  state.agree_on_gradients(!gradients.empty());
  for (std::size_t i = 0; i < asked; ++i) {
    if (!gradients.empty()) {
      std::copy_n(&gradients[i * size], state.gradient_of(i).size(), state.gradient_of(i).begin());
    }
    state.record(i, evaluations[i]);
  }
  state.tell();
}

std::optional<std::vector<double>> Colony::ask_one() { return state_->ask_one(); }

void Colony::tell_one(const std::vector<double>& point, const Evaluation& evaluation) {
  state_->tell_one(point, evaluation);
}

Result<std::vector<double>> Colony::run(const Objective& objective) {
  State& state = *state_;
  const detail::ObjectiveCalls calls{objective};
  state.agree_on_gradients(calls.has_gradient() && !state.options.asynchronous);
  state.workers->run([&] {
    if (state.options.asynchronous) return state.run_asynchronously(calls);
    while (!done()) {
      state.ask();
      try {
        state.evaluate(calls);
      } catch (...) {
        state.batch = {};
        state.search.count_asked();
        throw;
      }
      state.tell();
    }
  });
  return result();
}

Result<std::vector<double>> Colony::result() const {
  const detail::Score& score = state_->search.best().score;
  Result<std::vector<double>> result{.best = state_->best_point(), .feasible = score.feasible()};
  if (!score.failed()) result.value = state_->sign() * score.value;
  result.standard_error = state_->search.standard_error();
  result.standard_errors = state_->search.standard_errors();
  for (std::size_t j = 0; j < result.standard_errors.size(); ++j) {
    if (space()[j].kind() == Variable::Kind::log) result.standard_errors[j] *= result.best[j];
  }
  state_->search.stop_rule().describe(result);
  return result;
}

std::vector<FrontPoint> Colony::front() const {
  const State& state = *state_;
  if (state.search.best().score.failed()) return {};
  if (state.options.objectives == 1) return {{state.best_point(), {result().value}}};
  const std::vector<const State::Solution*> known = state.search.known_solutions();
  const std::size_t most = detail::front_size(std::get<Hybrid>(state.options.method));
  std::vector<FrontPoint> front;
  for (const std::size_t index : detail::select_by_dominance(known, 1, most)) {
    FrontPoint& member = front.emplace_back();
    member.point.resize(state.codec.size());
    state.codec.decode(known[index]->point.data(), member.point.data());
    member.values = known[index]->outputs;
  }
  std::ranges::sort(front, {}, &FrontPoint::values);
  for (FrontPoint& member : front) {
    for (double& value : member.values) value *= state.sign();
  }
  return front;
}

Result<std::vector<double>> minimize(const Objective& objective, const Space& space,
                                     const SolverOptions& options) {
  return Colony(space, options).run(objective);
}

}  // namespace lasius
