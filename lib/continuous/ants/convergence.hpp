#pragma once

#include <cmath>
#include <limits>

#include "continuous/search/search_state.hpp"

namespace lasius::detail {

/// Whether solutions that range from `first` to `last` have nothing more to give: their scores
/// agree to the last digits, or they differ far less among themselves than from the best solution
/// known.
inline bool has_converged(const SearchState<double>& state, const Score& first, const Score& last) {
  constexpr double rounding_noise = 8 * std::numeric_limits<double>::epsilon();
  // A smaller share spends longer in a basin that is not the best; a larger one may leave too soon.
  constexpr double hopeless_share = 1e-3;
  if (first.failed()) return true;
  if (first.feasible() != last.feasible()) return false;
  const double spread = std::abs(state.ranking().gain(last, first));
  const double size = first.feasible() ? std::abs(first.value) : first.violation;
  const double gap_to_best = state.ranking().gain(first, state.best().score);
  return spread <= rounding_noise * size || spread < hopeless_share * gap_to_best;
}

/// Whether the members of the archive, which must be ranked, have converged.
inline bool has_converged(const SearchState<double>& state) {
  return has_converged(state, state.archive[0].score,
                       state.archive[state.archive.size() - 1].score);
}

}  // namespace lasius::detail
