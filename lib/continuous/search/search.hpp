#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "continuous/search/ants.hpp"
#include "continuous/search/ledger.hpp"
#include "continuous/search/local_optimizer.hpp"
#include "continuous/search/schedule.hpp"

namespace lasius::detail {

/// The parts that a search is made of.
template <class Real>
struct Strategy {
  std::unique_ptr<Ants<Real>> ants{};
  std::unique_ptr<LocalOptimizer<Real>> local_search{};  ///< Null for none.
  ScheduleOptions schedule{};
  Ranking ranking{};
  std::vector<std::vector<Real>> start{};  ///< Points that are evaluated first.
  /// Moves a copy of the best point to another basin, for a descent to start from, as in iterated
  /// local search. It needs exact gradients. Without it, descents start from recent ants.
  std::function<void(Random&, Real* point)> perturb{};
};

/// The one continuous search loop: `minimize` and Colony run it in double, training in float. The
/// schedule says who builds the next generation, the ledger collects its results, and its builders
/// learn from them. Call it inside Workers::run.
template <class Real>
class Search {
 public:
  Search(Box<Real> box, Strategy<Real> strategy, const RunOptions& run);

  /// Says whether solutions that want a gradient will get one. Call it before the first `tell`.
  void expect_gradients(bool expected) { state_.exact_gradients = expected; }
  [[nodiscard]] bool expects_gradients() const { return state_.exact_gradients; }

  /// The generation's solutions that have no score yet, as far as the budget goes.
  Batch<Real> ask();

  /// Counts those that were scored. A generation that is not whole waits for the rest, so a search
  /// that is stopped and resumed equals an unbroken one.
  void tell();

  /// Counts the scored solutions without learning from them, for when an evaluation threw.
  void count_asked();

  /// Takes a scored solution that is no part of a generation. The ants adopt it between
  /// generations.
  void tell_extra(const Solution<Real>& result);
  /// The open generation, and the ants among it.
  [[nodiscard]] Batch<Real> generation() const { return ledger_.generation(); }
  [[nodiscard]] Batch<Real> ants() const { return ant_points_; }
  /// Builds the points of one more generation of ants beside the open one, from other random
  /// streams.
  [[nodiscard]] std::vector<std::vector<Real>> build_spare_ants(std::size_t attempt);
  [[nodiscard]] std::vector<std::vector<Real>>& under_way() { return state_.under_way; }

  /// Returns false, and does nothing, while the old local search has points in the open generation.
  bool replace_local_search(std::unique_ptr<LocalOptimizer<Real>> local_search);

  /// The whole search. `evaluate` scores a batch, as far as the stop rule lets it.
  template <class Evaluate>
  void run(const Evaluate& evaluate) {
    while (!stop_rule().done()) {
      evaluate(ask(), stop_rule());
      tell();
    }
  }

  [[nodiscard]] StopRule& stop_rule() { return ledger_.stop_rule(); }
  [[nodiscard]] const StopRule& stop_rule() const { return ledger_.stop_rule(); }
  /// Unscored until the first `tell`.
  [[nodiscard]] const Solution<Real>& best() const;
  /// The standard error of the best value; NaN unless that is an estimate.
  [[nodiscard]] double standard_error() const { return strategy_.ants->judgement().standard_error; }
  /// Of the best point's coordinates, if it is that of a least-squares fit; else empty.
  [[nodiscard]] std::vector<double> standard_errors() const {
    return strategy_.local_search ? strategy_.local_search->standard_errors(best())
                                  : std::vector<double>();
  }
  /// The archive's members, and the results that have yet to reach it.
  [[nodiscard]] std::vector<const Solution<Real>*> known_solutions() const;

  void transfer(Record& record);

 private:
  [[nodiscard]] Schedule::Status status() const;
  [[nodiscard]] TurnOutcome effort_of(Batch<Real> points) const;
  [[nodiscard]] double share_beside_restarts() const;
  void build_generation();
  void build_ants();
  void repair(Batch<Real> points) const;
  [[nodiscard]] bool can_move(const LocalOptimizer<Real>& local_search) const;
  void finish_generation();
  void adopt_extras();
  void transfer_extras(Record& record);
  void end_descent();
  void restart_descent();
  void draw_far_start();
  void transfer_generation(Record& record);

  Strategy<Real> strategy_;
  Ledger<Real> ledger_;
  Schedule schedule_;
  SearchState<Real> state_;
  /// Where a descent may start other than at the best solution. Unscored once it has been used.
  Solution<Real> restart_point_;

  std::vector<Solution<Real>*> ant_points_;  ///< The ants of the open generation.
  std::vector<Solution<Real>*> local_points_;
  std::span<const Ticket> tickets_;  ///< The tickets of the last `ask`.
  std::vector<Solution<Real>*> asked_;
};

}  // namespace lasius::detail
