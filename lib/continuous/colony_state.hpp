#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "continuous/codec.hpp"
#include "continuous/objective_calls.hpp"
#include "continuous/search/declaration.hpp"
#include "continuous/search/search.hpp"
#include "continuous/single_points.hpp"
#include "core/parallel.hpp"
#include "lasius/continuous.hpp"

namespace lasius {

/// Joins a Search, which minimises in a box, to the user's variables, signs and objective.
struct [[gnu::visibility("hidden")]] Colony::State {
  using Solution = detail::Solution<double>;

  State(const Space& space, SolverOptions given);
  [[nodiscard]] std::size_t default_budget() const;
  [[nodiscard]] SolverOptions with_budget(SolverOptions given) const;
  [[nodiscard]] double sign() const;
  /// The run options as Search sees them: it minimises, in the box's coordinates.
  RunOptions search_options();
  [[nodiscard]] std::vector<double> best_point() const;
  /// The first evaluations settle whether there are gradients.
  void agree_on_gradients(bool given);
  void ask();
  [[nodiscard]] std::span<double> gradient_of(std::size_t i) const;
  /// Scores solution `i` of the batch. Its gradient, if it wants one, must already be in place.
  void record(std::size_t i, const Evaluation& evaluation) const;
  void evaluate(const detail::ObjectiveCalls& calls);
  /// Unless a local search was named, switches to one that uses the constraints or residuals of
  /// `result`.
  void choose_local_search(const Solution& result);
  void tell();
  std::optional<std::vector<double>> ask_one();
  void tell_one(const std::vector<double>& point, const Evaluation& evaluation);
  /// Each thread asks, evaluates and tells by itself.
  void run_asynchronously(const detail::ObjectiveCalls& calls);

  detail::Codec codec;
  SolverOptions options;
  detail::MethodDeclaration method;
  detail::Box<double> box;
  detail::Search<double> search;
  detail::SinglePoints single_points{search, codec};
  std::unique_ptr<detail::Workers> workers;
  /// For single points: a loop under the lock of an asynchronous run must take up no other task.
  detail::Workers one_worker{1};
  detail::Batch<double> batch;
  std::vector<double> cells;  ///< The batch in the values of the space, point after point.
  std::vector<std::span<const double>> points;
};

}  // namespace lasius
