#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "continuous/search/record.hpp"
#include "continuous/search/search_state.hpp"

namespace lasius::detail {

/// A checkpoint that claims a larger generation is damaged.
inline constexpr std::size_t most_saved_ants = 10'000'000;

/// For ants whose result is not simply the best score that was seen.
template <class Real>
struct Judgement {
  const Solution<Real>* best = nullptr;  ///< Null leaves the choice to the ranking.
  double standard_error = std::numeric_limits<double>::quiet_NaN();
  bool is_certain = true;          ///< If not, the best value may be luck, and reaches no goal.
  std::optional<bool> improved{};  ///< In the last generation. Unset: by the ranking.
};

/// A way to build solutions and learn from them. Only `learn` and `adopt` may change what
/// `transfer` saves, so a generation that was cut short can be built again from a checkpoint.
template <class Real>
class Ants {
 public:
  virtual ~Ants() = default;

  /// How many solutions the next generation has.
  [[nodiscard]] virtual std::size_t count(const SearchState<Real>& state) const = 0;
  /// Writes the ants' points. The first generation is random, and may have more than `count`.
  virtual void build(const SearchState<Real>& state, Batch<Real> ants) = 0;
  /// Takes the scored ants, and gives each to the archive or releases it.
  virtual void learn(SearchState<Real>& state, Batch<Real> ants) = 0;
  /// Gives the archive a result of a local search or of an earlier search, or releases it.
  virtual void adopt(SearchState<Real>& state, Solution<Real>* result) = 0;
  /// Whether the time has come to polish the best solution.
  [[nodiscard]] virtual bool winding_down(const SearchState<Real>& state) const = 0;
  virtual void transfer(Record& record, const SearchState<Real>& state) = 0;

  /// Whether the budget can pay for a local search now.
  [[nodiscard]] virtual bool allows_descent(const SearchState<Real>& /*state*/) const {
    return true;
  }
  [[nodiscard]] virtual Judgement<Real> judgement() const { return {}; }
  /// With noise, the points most likely to be the best, the likeliest first. Never empty.
  [[nodiscard]] virtual std::vector<std::vector<Real>> best_candidates(
      const SearchState<Real>& state) const {
    constexpr std::size_t most_members = 4;
    std::vector<std::vector<Real>> points;
    const auto add = [&](const Solution<Real>& solution) {
      points.emplace_back(solution.point.data(), solution.point.data() + state.box.dimensions());
    };
    while (points.size() < std::min(most_members, state.archive.size()))
      add(state.archive[points.size()]);
    add(state.best());
    return points;
  }
};

}  // namespace lasius::detail
