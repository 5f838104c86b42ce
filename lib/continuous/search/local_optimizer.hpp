#pragma once

#include <cstddef>
#include <vector>

#include "continuous/search/ranking.hpp"
#include "continuous/search/record.hpp"
#include "continuous/search/search_state.hpp"
#include "continuous/search/solution.hpp"

namespace lasius::detail {

/// A local search as a state machine, so that its points can join the ants' generation. One run of
/// it is a descent. Only `start` and `learn` may change what `transfer` saves.
template <class Real>
class LocalOptimizer {
 public:
  virtual ~LocalOptimizer() = default;

  /// Begins a descent, and gives up any that is running. With `exact_gradients`, a point that wants
  /// a gradient gets one.
  virtual void start(const Solution<Real>& origin, bool exact_gradients) = 0;
  [[nodiscard]] virtual bool running() const = 0;
  /// The steps of the latest descent.
  [[nodiscard]] virtual std::size_t steps() const = 0;
  /// Whether the latest descent was stopped by its limit on steps.
  [[nodiscard]] virtual bool cut_short() const = 0;
  /// Writes the latest descent's best point and score.
  virtual void report(Solution<Real>& result) const = 0;

  /// How many points a running descent needs next: at least one.
  [[nodiscard]] virtual std::size_t count() const = 0;
  virtual void build(Batch<Real> points) const = 0;
  /// Learns from the scored points, which the caller still owns.
  virtual void learn(const Ranking& ranking, Batch<Real> points) = 0;

  /// Whether it converges so fast that it should often start anew, also where nothing is scored
  /// yet.
  [[nodiscard]] virtual bool restarts_anywhere() const { return false; }
  /// After `learn`, as a part of it: the descent may end if it will not beat this.
  virtual void heed_best(const Solution<Real>& /*best*/) {}
  /// Whether it can move where no dimension is real.
  [[nodiscard]] virtual bool takes_discrete_steps() const { return false; }
  /// Moves new ants onto the equalities as it last linearised them.
  virtual void project(const SearchState<Real>& /*state*/, Batch<Real> /*ants*/) const {}
  /// Of a fit's coordinates at this point. Empty if it has found no Jacobian near there.
  [[nodiscard]] virtual std::vector<double> standard_errors(const Solution<Real>& /*at*/) const {
    return {};
  }

  virtual void transfer(Record& record) = 0;
};

}  // namespace lasius::detail
