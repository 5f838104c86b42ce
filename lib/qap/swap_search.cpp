#include "qap/swap_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/aligned.hpp"
#include "graph/int_indexed.hpp"
#include "qap/big_entries.hpp"
#include "simd/dispatch.hpp"
#include "simd/swap_kernels.hpp"

namespace lasius::detail {

using Eigen::Index;
using Eigen::MatrixXd;

namespace {

/// Eq. 3.
MatrixXd swap_corrections(const MatrixXd& matrix) {
  const MatrixXd half = matrix.diagonal().replicate(1, matrix.cols()) - matrix;
  return half + half.transpose();
}

/// For how many steps an item may not return to a place. Taillard's search is robust because this
/// is random, which breaks cycles. Tenures from well below n up to about n suit short searches too.
int draw_tabu_tenure(double n, Random& random) {
  constexpr double least_share = 0.2;
  constexpr double largest_share = 1.1;
  constexpr int shortest = 2;  // Forbids undoing a swap in the very next step.
  return static_cast<int>(n * random.uniform(least_share, largest_share)) + shortest;
}

}  // namespace

/// A square table whose rows are padded to whole vectors.
class SwapTable {
 public:
  SwapTable(Index size, double fill)
      : stride_(static_cast<Index>(round_up(static_cast<std::size_t>(size), widest_doubles))),
        cells_(size * stride_, fill) {}

  double& operator()(Index row, Index column) { return cells_[row * stride_ + column]; }
  double operator()(Index row, Index column) const { return cells_[row * stride_ + column]; }
  [[nodiscard]] Index stride() const { return stride_; }
  double* data() { return cells_.data(); }

 private:
  Index stride_;
  AlignedVector<double> cells_;
};

SwapSearch::SwapSearch(const Qap& problem) {
  const auto n = static_cast<Index>(problem.size);
  MatrixXd flows = Eigen::Map<const MatrixXd>(problem.flows.data(), n, n);
  MatrixXd distances = Eigen::Map<const MatrixXd>(problem.distances.data(), n, n);
  flows = shrink_big_entries(std::move(flows), distances);
  distances = shrink_big_entries(std::move(distances), flows);
  if (flows == flows.transpose()) {
    terms_ = {{flows, distances + distances.transpose()}};
  } else if (distances == distances.transpose()) {
    terms_ = {{flows + flows.transpose(), distances}};
  } else {
    terms_ = {{flows, distances}, {flows.transpose(), distances.transpose()}};
  }
  flow_corrections_ = swap_corrections(flows);
  distance_corrections_ = swap_corrections(distances);
}

/// One assignment, with its table C and the changes of all swaps.
class SwapSearch::State {
 public:
  /// The state is incomplete, and must not be used, if `stop` interrupts the constructor.
  State(const SwapSearch& search, const std::vector<int>& places, const StopRule& stop)
      : search_(search),
        stop_(stop),
        n_(std::ssize(places)),
        places_(places.begin(), places.end()),
        item_costs_(n_, 0),
        deltas_(n_, HUGE_VAL),
        place_tabu_until_(Eigen::MatrixXi::Zero(n_, n_)),
        swap_tabu_until_(n_, 0),
        flows_(item_costs_.stride()),
        by_place_(flows_),
        by_item_(flows_),
        current_costs_(n_) {
    constexpr Index items_between_checks = 256;
    auto by_column =
        MatrixXd::Map(item_costs_.data(), n_, n_, Eigen::OuterStride(item_costs_.stride()));
    // Eq. 1, as matrix products.
    for (const Term& term : search.terms_) {
      const MatrixXd to_items = term.distances(Eigen::seqN(0, n_), places);
      for (Index first = 0; first < n_ && !stop.interrupted(); first += items_between_checks) {
        const Index items = std::min(items_between_checks, n_ - first);
        by_column.middleCols(first, items).noalias() +=
            to_items * term.flows.middleRows(first, items).transpose();
      }
    }
    refresh_current_costs();
    for (Index r = 0; r < n_; ++r) {
      for (Index s = r + 1; s < n_; ++s) deltas_(r, s) = swap_delta(r, s);
    }
  }

  /// Makes each swap that gains, in one pass. Returns whether there was any.
  bool descend() {
    // A pass over fewer items than this is too short to be worth reading the clock.
    constexpr Index few_items = 200;
    const double before = cost_;
    for (Index r = 0; r < n_; ++r) {
      if (n_ > few_items && stop_.interrupted()) break;
      for (Index s = r + 1; s < n_; ++s) {
        if (deltas_(r, s) < -tolerance_) swap(r, s);
      }
    }
    return cost_ < before;
  }

  /// Makes the best swap that is allowed, even if it loses. A swap is tabu if it sends both items
  /// back to places that they lately left. By the aspiration criterion it is allowed if it beats
  /// `best_cost`.
  void tabu_step(int step, int tenure, double best_cost) {
    const auto best =
        static_cast<Index>(kernels().best_swap({.size = places_.size(),
                                                .stride = flows_.size(),
                                                .deltas = deltas_.data(),
                                                .tabu_until = swap_tabu_until_.data(),
                                                .step = static_cast<double>(step),
                                                .aspiration = best_cost - tolerance_ - cost_}));
    if (best == 0) return;
    const Index r = best / deltas_.stride();
    const Index s = best % deltas_.stride();
    for (const Index item : {r, s}) place_tabu_until_(item, places_[item]) = step + tenure;
    swap(r, s);
    for (const Index item : {r, s}) {
      set_swaps_of(item, swap_tabu_until_, [&](Index other) {
        return std::min(place_tabu_until_(item, places_[other]),
                        place_tabu_until_(other, places_[item]));
      });
    }
  }

  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] const std::vector<int>& places() const { return places_; }

 private:
  /// Eq. 2.
  [[nodiscard]] double swap_delta(Index r, Index s) const {
    const double swapped = item_costs_(r, places_[s]) + item_costs_(s, places_[r]);
    const double correction =
        search_.flow_corrections_(s, r) * search_.distance_corrections_(places_[s], places_[r]);
    return swapped - current_costs_[r] - current_costs_[s] + correction;
  }

  template <class ValueWith>
  void set_swaps_of(Index item, SwapTable& table, const ValueWith& value_with) const {
    for (Index other = 0; other < item; ++other) table(other, item) = value_with(other);
    for (Index other = item + 1; other < n_; ++other) table(item, other) = value_with(other);
  }

  void swap(Index r, Index s) {
    cost_ += swap_delta(r, s);
    // Only the summands j = r and j = s of Eq. 1 change.
    for (const Term& term : search_.terms_) {
      Eigen::VectorXd::Map(flows_.data(), n_) = term.flows.col(r) - term.flows.col(s);
      Eigen::VectorXd::Map(by_place_.data(), n_) =
          term.distances.col(places_[s]) - term.distances.col(places_[r]);
      for (Index item = 0; item < n_; ++item) by_item_[item] = by_place_[places_[item]];
      kernels().update_swaps({.size = places_.size(),
                              .stride = flows_.size(),
                              .flows = flows_.data(),
                              .by_place = by_place_.data(),
                              .by_item = by_item_.data(),
                              .costs = item_costs_.data(),
                              .deltas = deltas_.data()});
    }
    std::swap(places_[r], places_[s]);
    refresh_current_costs();
    for (const Index item : {r, s})
      set_swaps_of(item, deltas_, [&](Index other) { return swap_delta(item, other); });
  }

  void refresh_current_costs() {
    constexpr double relative_tolerance = 1e-12;  // Some thousands of roundings.
    for (Index item = 0; item < n_; ++item) current_costs_[item] = item_costs_(item, places_[item]);
    tolerance_ = std::max(tolerance_, relative_tolerance * current_costs_.cwiseAbs().maxCoeff());
  }

  const SwapSearch& search_;
  const StopRule& stop_;
  Index n_;
  IntIndexed<int> places_;
  SwapTable item_costs_;              ///< C
  SwapTable deltas_;                  ///< Of each swap, above the diagonal.
  Eigen::MatrixXi place_tabu_until_;  ///< By item and place.
  SwapTable swap_tabu_until_;         ///< The earlier of a swap's two.
  AlignedVector<double> flows_;       ///< Working memory for `swap`, like the next two.
  AlignedVector<double> by_place_;
  AlignedVector<double> by_item_;
  Eigen::VectorXd current_costs_;  ///< C[i][p(i)]
  double cost_ = 0;                ///< The cost less that of the start.
  double tolerance_ = 0;           ///< Rounding could explain a gain this small.
};

void SwapSearch::improve(std::vector<int>& places, int tabu_steps, Random& random,
                         const StopRule& stop) const {
  constexpr int most_passes = 1'000;  // In case rounding makes a cycle of swaps seem to gain.
  State state(*this, places, stop);
  for (int pass = 0; pass < most_passes && !stop.interrupted(); ++pass) {
    if (!state.descend()) break;
  }
  places = state.places();

  double best_cost = state.cost();
  for (int step = 0; step < tabu_steps && !stop.interrupted(); ++step) {
    state.tabu_step(step, draw_tabu_tenure(static_cast<double>(places.size()), random), best_cost);
    if (state.cost() < best_cost) {
      best_cost = state.cost();
      places = state.places();
    }
  }
}

}  // namespace lasius::detail
