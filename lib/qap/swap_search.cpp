#include "qap/swap_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/int_indexed.hpp"
#include "qap/big_entries.hpp"

namespace lasius::detail {

using Eigen::Index;
using Eigen::MatrixXd;

namespace {

/// Eq. 3.
MatrixXd swap_corrections(const MatrixXd& matrix) {
  const MatrixXd half = matrix.diagonal().replicate(1, matrix.cols()) - matrix;
  return half + half.transpose();
}

/// Rough landscapes need a long tabu search and structured ones many short ones. A high power of a
/// uniform draw gives both: n steps on average, and most searches far fewer.
int draw_tabu_steps(double n, Random& random) {
  constexpr double most_steps_an_item = 8;
  constexpr int skew = 7;
  return static_cast<int>(n * most_steps_an_item * std::pow(random.uniform(), skew));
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

/// One assignment, with its table C.
class SwapSearch::State {
 public:
  /// The state is incomplete, and must not be used, if `stop` interrupts the constructor.
  State(const SwapSearch& search, const std::vector<int>& places, const StopRule& stop)
      : search_(search),
        stop_(stop),
        n_(std::ssize(places)),
        places_(places.begin(), places.end()),
        item_costs_(MatrixXd::Zero(n_, n_)) {
    constexpr Index rows_between_checks = 256;
    // Eq. 1, as matrix products.
    for (const Term& term : search.terms_) {
      const MatrixXd to_items = term.distances(Eigen::seqN(0, n_), places);
      for (Index row = 0; row < n_ && !stop.interrupted(); row += rows_between_checks) {
        const Index rows = std::min(rows_between_checks, n_ - row);
        item_costs_.middleRows(row, rows).noalias() +=
            term.flows.middleRows(row, rows) * to_items.transpose();
      }
    }
    current_costs_.resize(n_);
    refresh_current_costs();
  }

  /// Makes each swap that gains, in one pass. Returns whether there was any.
  bool descend() {
    // A pass over fewer items than this is too short to be worth reading the clock.
    constexpr Index few_items = 200;
    const double before = cost_;
    for (Index r = 0; r < n_; ++r) {
      if (n_ > few_items && stop_.interrupted()) break;
      for (Index s = r + 1; s < n_; ++s) {
        if (swap_delta(r, s) < -tolerance_) swap(r, s);
      }
    }
    return cost_ < before;
  }

  /// Makes the best swap that is allowed, even if it loses. A swap is tabu if it sends both items
  /// back to places that they lately left. By the aspiration criterion it is allowed if it beats
  /// `best_cost`.
  void tabu_step(int step, int tenure, double best_cost, Eigen::MatrixXi& tabu_until) {
    double least = HUGE_VAL;
    std::pair<Index, Index> best;
    for (Index r = 0; r < n_; ++r) {
      for (Index s = r + 1; s < n_; ++s) {
        const double delta = swap_delta(r, s);
        if (delta >= least) continue;
        const bool is_tabu = tabu_until(r, places_[s]) > step && tabu_until(s, places_[r]) > step;
        if (is_tabu && cost_ + delta >= best_cost - tolerance_) continue;
        least = delta;
        best = {r, s};
      }
    }
    if (least == HUGE_VAL) return;
    for (const Index item : {best.first, best.second})
      tabu_until(item, places_[item]) = step + tenure;
    swap(best.first, best.second);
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

  void swap(Index r, Index s) {
    cost_ += swap_delta(r, s);
    // Only the summands j = r and j = s of Eq. 1 change.
    for (const Term& term : search_.terms_) {
      flow_difference_ = term.flows.col(r) - term.flows.col(s);
      distance_difference_ = term.distances.col(places_[s]) - term.distances.col(places_[r]);
      item_costs_.noalias() += flow_difference_ * distance_difference_.transpose();
    }
    std::swap(places_[r], places_[s]);
    refresh_current_costs();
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
  MatrixXd item_costs_;              ///< C
  Eigen::VectorXd current_costs_;    ///< C[i][p(i)]
  Eigen::VectorXd flow_difference_;  ///< Working memory for `swap`.
  Eigen::VectorXd distance_difference_;
  double cost_ = 0;       ///< The cost less that of the start.
  double tolerance_ = 0;  ///< Rounding could explain a gain this small.
};

void SwapSearch::improve(std::vector<int>& places, Random& random, const StopRule& stop) const {
  constexpr int most_passes = 1'000;  // In case rounding makes a cycle of swaps seem to gain.
  State state(*this, places, stop);
  for (int pass = 0; pass < most_passes && !stop.interrupted(); ++pass) {
    if (!state.descend()) break;
  }
  places = state.places();

  const auto n = static_cast<double>(places.size());
  const int steps = draw_tabu_steps(n, random);
  Eigen::MatrixXi tabu_until = Eigen::MatrixXi::Zero(std::ssize(places), std::ssize(places));
  double best_cost = state.cost();
  for (int step = 0; step < steps && !stop.interrupted(); ++step) {
    state.tabu_step(step, draw_tabu_tenure(n, random), best_cost, tabu_until);
    if (state.cost() < best_cost) {
      best_cost = state.cost();
      places = state.places();
    }
  }
}

}  // namespace lasius::detail
