// The fronts are those of K. Deb and others, "A fast and elitist multiobjective genetic algorithm:
// NSGA-II" (2002). Spread is measured as in M. Li, S. Yang and X. Liu, "Shift-based density
// estimation for Pareto-based algorithms in many-objective optimization" (2014): the distance from
// a to b counts only the objectives in which b is worse, so a solution that lags also counts as
// crowded.
#include "continuous/search/dominance.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace lasius::detail {
namespace {

using Solutions = std::span<const Solution<double>* const>;
using Indices = std::vector<std::size_t>;

bool is_nowhere_worse(const Solution<double>& a, const Solution<double>& b) {
  if (a.score.violation != b.score.violation) return a.score.violation < b.score.violation;
  return a.score.failed() || std::ranges::equal(a.outputs, b.outputs, std::less_equal{});
}

/// Moves the undominated ones out of `rest`.
Indices take_front(Solutions solutions, Indices& rest) {
  const auto is_beaten = [&](std::size_t own) {
    return std::ranges::any_of(rest, [&](std::size_t other) {
      if (other == own || !is_nowhere_worse(*solutions[other], *solutions[own])) return false;
      return other < own || !is_nowhere_worse(*solutions[own], *solutions[other]);
    });
  };
  Indices front;
  Indices beaten;
  for (const std::size_t index : rest) (is_beaten(index) ? beaten : front).push_back(index);
  rest = beaten;
  return front;
}

/// A column for each member, with each objective scaled to [0, 1].
Eigen::ArrayXXd scaled_objectives(Solutions solutions, const Indices& front) {
  constexpr double largest = 1e150;
  Eigen::ArrayXXd values(solutions[front.front()]->outputs.size(), front.size());
  for (Eigen::Index i = 0; i < values.cols(); ++i) {
    std::ranges::copy(solutions[front[i]]->outputs, values.col(i).begin());
  }
  values = values.max(-largest).min(largest);
  for (Eigen::Index k = 0; k < values.rows(); ++k) {
    values.row(k) -= values.row(k).minCoeff();
    if (const double range = values.row(k).maxCoeff(); range > 0) values.row(k) /= range;
  }
  return values;
}

/// Column a has the squared distances from member a. The best in each objective is far from all.
Eigen::ArrayXXd shifted_distances(const Eigen::ArrayXXd& values) {
  constexpr double far = 1e300;
  Eigen::ArrayXXd distances = Eigen::ArrayXXd::Zero(values.cols(), values.cols());
  for (Eigen::Index k = 0; k < values.rows(); ++k) {
    const Eigen::ArrayXd objective = values.row(k);
    for (Eigen::Index a = 0; a < values.cols(); ++a) {
      distances.col(a) += (objective - objective[a]).max(0).square();
    }
    Eigen::Index best = 0;
    objective.minCoeff(&best);
    distances.col(best) = far;
  }
  distances.matrix().diagonal().setConstant(HUGE_VAL);
  return distances;
}

/// Drops the most crowded member, one at a time. The least crowded come first in the result.
Indices thin_front(Solutions solutions, const Indices& front, std::size_t most) {
  if (front.size() == 1) return front;
  Eigen::ArrayXXd distances = shifted_distances(scaled_objectives(solutions, front));
  Eigen::ArrayXd room = distances.colwise().minCoeff();
  const auto room_of = [&](Eigen::Index member) { return room[member]; };
  std::vector<Eigen::Index> kept(front.size());
  std::iota(kept.begin(), kept.end(), 0);
  while (kept.size() > most) {
    const auto crowded = std::ranges::min_element(kept, {}, room_of);
    const Eigen::Index dropped = *crowded;
    kept.erase(crowded);
    for (const Eigen::Index member : kept) {
      const bool was_nearest = distances(dropped, member) == room[member];
      distances(dropped, member) = HUGE_VAL;
      if (was_nearest) room[member] = distances.col(member).minCoeff();
    }
  }
  std::ranges::stable_sort(kept, std::greater{}, room_of);
  Indices thinned;
  for (const Eigen::Index member : kept) thinned.push_back(front[member]);
  return thinned;
}

}  // namespace

bool dominates(const Solution<double>& one, const Solution<double>& other) {
  return is_nowhere_worse(one, other) && !is_nowhere_worse(other, one);
}

Indices select_by_dominance(Solutions solutions, std::size_t least, std::size_t most) {
  Indices rest(solutions.size());
  std::iota(rest.begin(), rest.end(), 0);
  Indices kept;
  while (!rest.empty() && (kept.empty() || kept.size() < least)) {
    const std::size_t room = kept.empty() ? most : least - kept.size();
    const Indices front = thin_front(solutions, take_front(solutions, rest), room);
    kept.insert(kept.end(), front.begin(), front.end());
  }
  return kept;
}

}  // namespace lasius::detail
