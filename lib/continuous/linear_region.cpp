// The constraints are linear in the variables' values, so a point is decoded, projected and encoded
// again. Discrete variables are relaxed at first, and then fixed one by one at near values, with
// backtracking, as in the diving heuristics of integer programming.
#include "continuous/linear_region.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "continuous/search/projection.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

// As shares of the size of a sum's terms: how far rounding may take it past a limit, how near an
// equality needs no repair, and how far inside an inequality a repair aims.
constexpr double tolerated_excess = 1e-9;
constexpr double negligible_error = 1e-14;
constexpr double inward_aim = 1e-12;
/// Equalities that were rounded, and so nearly repeat each other, may miss by this share of their
/// limit.
constexpr double rounded_excess = 1e-6;
/// A projection is exact to about 1e-13 of its units, so bounds of 1e20 need a few.
constexpr int most_refinements = 5;

/// The most projections in one dive: for the first point, and for each discrete variable later.
constexpr std::size_t first_dive_limit = 200'000;
constexpr std::size_t dive_limit_a_variable = 30;

Slabs slabs_of(const Space& space, const std::vector<LinearConstraint>& constraints) {
  const Index count = std::ssize(constraints);
  Slabs slabs{Eigen::MatrixXd(count, space.size()), VectorXd(count), VectorXd(count)};
  for (Index i = 0; i < count; ++i) {
    const auto& [weights, lower, upper] = constraints[i];
    require(weights.size() == space.size(), "the length of a linear constraint's weights",
            weights.size(), "that of the variables");
    if (!(lower <= upper && lower < HUGE_VAL && upper > -HUGE_VAL))
      fail<OptionError>("a linear constraint runs from {} to {}, which holds no sum", lower, upper);
    for (std::size_t j = 0; j < space.size(); ++j) {
      require(std::isfinite(weights[j]), "a linear constraint's weight", weights[j], "finite");
      const bool is_number = space[j].kind() != Variable::Kind::categorical;
      if (weights[j] != 0 && (!is_number || space[j].condition())) {
        fail<OptionError>("a linear constraint takes '{}', which has {}", space[j].name(),
                          is_number ? "a condition" : "labels");
      }
      slabs.rows(i, static_cast<Index>(j)) = weights[j];
    }
    slabs.lower[i] = lower;
    slabs.upper[i] = upper;
  }
  return slabs;
}

class LinearRegion final : public Region {
 public:
  LinearRegion(Codec codec, const std::vector<LinearConstraint>& constraints)
      : codec_(std::move(codec)),
        box_(codec_.box()),
        slabs_(slabs_of(codec_.space(), constraints)),
        lower_(codec_.size()),
        upper_(codec_.size()) {
    for (const DiscreteDimension& dimension : box_.discrete()) {
      if (!slabs_.rows.col(static_cast<Index>(dimension.index)).isZero(0))
        discrete_.push_back(dimension);
    }
    std::vector<double> centre;
    for (std::size_t j = 0; j < codec_.size(); ++j) {
      lower_[static_cast<Index>(j)] = codec_.space()[j].bounds().lower;
      upper_[static_cast<Index>(j)] = codec_.space()[j].bounds().upper;
      centre.push_back(std::midpoint(box_.start(j).lower, box_.start(j).upper));
    }
    if (find_anchor(centre)) return;
    if (!widen_equalities() || !find_anchor(centre))
      fail<OptionError>("no values of the variables were found that meet the linear constraints");
  }

  void repair(double* point) const override {
    const VectorXd given = values_at(point);
    if (holds_at(given)) return;
    VectorXd values = given;
    Dive dive{units_at(given), lower_, upper_, 1 + dive_limit_a_variable * discrete_.size()};
    if (!descend(values, dive)) values = nearest_to_anchor(given);
    for (Index j = 0; j < values.size(); ++j) {
      if (values[j] != given[j] && !slabs_.rows.col(j).isZero(0))
        point[j] = codec_.coordinate_of(static_cast<std::size_t>(j), values[j]).value();
    }
  }

  [[nodiscard]] Slabs tangents_at(const double* point) const override {
    const VectorXd values = values_at(point);
    const VectorXd sums = slabs_.rows * values;
    Slabs tangents{slabs_.rows, slabs_.lower - sums, slabs_.upper - sums};
    for (Index j = 0; j < values.size(); ++j) {
      if (is_logarithmic(j)) tangents.rows.col(j) *= values[j];
    }
    return tangents;
  }

 private:
  struct Dive {
    VectorXd units;  ///< Of distance, for each variable.
    VectorXd lower;
    VectorXd upper;
    std::size_t projections_left;
  };

  bool find_anchor(const std::vector<double>& start) {
    anchor_ = values_at(start.data());
    Dive dive{units_at(anchor_), lower_, upper_, first_dive_limit};
    return descend(anchor_, dive);
  }

  /// Returns whether there are several, and only real variables.
  bool widen_equalities() {
    const auto is_equality = (slabs_.lower.array() == slabs_.upper.array()).eval();
    const VectorXd margins = is_equality.select(rounded_excess * slabs_.lower.cwiseAbs(), 0);
    slabs_.lower -= margins;
    slabs_.upper += margins;
    return is_equality.count() > 1 && discrete_.empty();
  }

  [[nodiscard]] bool is_logarithmic(Index j) const {
    const Variable::Kind kind = codec_.space()[j].kind();
    return kind == Variable::Kind::log || kind == Variable::Kind::log_integer;
  }

  [[nodiscard]] VectorXd values_at(const double* point) const {
    VectorXd values(codec_.size());
    codec_.decode(point, values.data());
    return values;
  }

  /// The width of each start range, which for a logarithm is local.
  [[nodiscard]] VectorXd units_at(const VectorXd& values) const {
    VectorXd units(values.size());
    for (Index j = 0; j < units.size(); ++j) {
      const auto [first, last] = codec_.space()[j].start();
      units[j] = is_logarithmic(j) ? std::sqrt(values[j] * last) : last - first;
      if (first == last) units[j] = 1;
    }
    return units;
  }

  [[nodiscard]] VectorXd sizes_at(const VectorXd& values) const {
    return slabs_.rows.cwiseAbs() * values.cwiseAbs();
  }

  /// How far each sum is past its limits.
  [[nodiscard]] Eigen::ArrayXd excesses_at(const VectorXd& values) const {
    const VectorXd sums = slabs_.rows * values;
    return (slabs_.lower - sums).cwiseMax(sums - slabs_.upper);
  }

  [[nodiscard]] bool holds_at(const VectorXd& values) const {
    const auto is_equality = slabs_.lower.array() == slabs_.upper.array();
    const Eigen::ArrayXd errors = negligible_error * sizes_at(values);
    return (excesses_at(values) <= is_equality.select(errors, 0)).all();
  }

  /// No unit makes a term larger than the sum's terms are together.
  [[nodiscard]] VectorXd local_units(const VectorXd& values, VectorXd units) const {
    constexpr double least_unit = 1e-18;
    const Eigen::ArrayXd sizes = sizes_at(values) + excesses_at(values).max(0).matrix();
    for (Index j = 0; j < units.size(); ++j) {
      const auto weights = slabs_.rows.col(j).array().abs();
      const double local = (weights * sizes > 0).select(sizes / weights, HUGE_VAL).minCoeff();
      units[j] = std::clamp(local, least_unit * std::min(units[j], 1.0), units[j]);
    }
    return units;
  }

  /// Steps at least `aims` inside the limits, if it can.
  bool step_inside(VectorXd& values, const Dive& dive, const VectorXd& units, VectorXd aims) const {
    const VectorXd sums = slabs_.rows * values;
    aims = aims.cwiseMin((slabs_.upper - slabs_.lower) / 2);
    const std::optional<VectorXd> step = shortest_step_into(
        {slabs_.rows * units.asDiagonal(), slabs_.lower - sums + aims, slabs_.upper - sums - aims},
        (dive.lower - values).cwiseQuotient(units), (dive.upper - values).cwiseQuotient(units));
    if (step)
      values = (values + step->cwiseProduct(units)).cwiseMax(dive.lower).cwiseMin(dive.upper);
    return step.has_value();
  }

  /// Returns whether it has found a point. Later steps mend the rounding of the first.
  bool project(VectorXd& values, const Dive& dive) const {
    const VectorXd no_aims = VectorXd::Zero(slabs_.lower.size());
    if (!holds_at(values) && !step_inside(values, dive, dive.units, no_aims)) return false;
    for (int pass = 0; pass < most_refinements && !holds_at(values); ++pass) {
      const VectorXd units = local_units(values, dive.units);
      const VectorXd aims = inward_aim * sizes_at(values.cwiseAbs() + units);
      if (!step_inside(values, dive, units, aims)) break;
    }
    const Eigen::ArrayXd sizes = sizes_at(values.cwiseAbs() + local_units(values, dive.units));
    return (excesses_at(values) <= tolerated_excess * sizes).all();
  }

  /// Projects, and fixes the discrete variables. Returns whether that has worked.
  bool descend(VectorXd& values, Dive& dive) const {
    return project(values, dive) && fix(values, dive, 0);
  }

  /// Fixes those from this depth on. It tries values outward from the relaxed one, and past one
  /// that cannot be projected, none on that side could.
  // NOLINTNEXTLINE(misc-no-recursion): one level for each discrete variable
  bool fix(VectorXd& values, Dive& dive, std::size_t depth) const {
    if (depth == discrete_.size()) return true;
    const DiscreteDimension& dimension = discrete_[depth];
    const auto j = static_cast<Index>(dimension.index);
    const double below = dimension.whole_below(values[j]);
    std::array next{below, below + 1};
    const auto distance_to = [&](double whole) {
      const bool exists = whole >= dimension.wholes.lower && whole <= dimension.wholes.upper;
      return exists ? std::abs(dimension.value_of(whole) - values[j]) : HUGE_VAL;
    };
    while (dive.projections_left > 0) {
      double& whole = *std::ranges::min_element(next, {}, distance_to);
      if (distance_to(whole) == HUGE_VAL) break;
      --dive.projections_left;
      VectorXd tried = values;
      tried[j] = dive.lower[j] = dive.upper[j] = dimension.value_of(whole);
      if (!project(tried, dive)) {
        whole = HUGE_VAL;
      } else if (fix(tried, dive, depth + 1)) {
        values = tried;
        return true;
      }
      whole += whole > below ? 1 : -1;
    }
    dive.lower[j] = lower_[j];
    dive.upper[j] = upper_[j];
    return false;
  }

  /// With the anchor's discrete values, which are known to work.
  [[nodiscard]] VectorXd nearest_to_anchor(VectorXd values) const {
    Dive dive{units_at(values), lower_, upper_, 0};
    for (const DiscreteDimension& dimension : discrete_) {
      const auto j = static_cast<Index>(dimension.index);
      values[j] = dive.lower[j] = dive.upper[j] = anchor_[j];
    }
    return project(values, dive) ? values : anchor_;
  }

  Codec codec_;
  Box<double> box_;
  Slabs slabs_;
  VectorXd lower_;
  VectorXd upper_;
  std::vector<DiscreteDimension> discrete_;  ///< Those that a constraint takes.
  VectorXd anchor_;                          ///< The values at a point of the region.
};

}  // namespace

std::shared_ptr<const Region> linear_region(const Codec& codec,
                                            const std::vector<LinearConstraint>& constraints) {
  if (constraints.empty()) return nullptr;
  return std::make_shared<LinearRegion>(codec, constraints);
}

double linear_violation(const std::vector<LinearConstraint>& constraints,
                        std::span<const double> values, double tolerance) {
  double violation = 0;
  for (const auto& [weights, lower, upper] : constraints) {
    if (weights.size() != values.size()) continue;  // such a point is refused later
    const VectorXd terms = VectorXd::Map(weights.data(), std::ssize(weights))
                               .cwiseProduct(VectorXd::Map(values.data(), std::ssize(values)));
    const double excess = std::max(lower - terms.sum(), terms.sum() - upper);
    const double rounding = tolerated_excess * (1 + terms.lpNorm<1>());
    const double leeway = lower == upper ? tolerance + rounded_excess * std::abs(lower) : 0;
    if (excess > rounding + leeway) violation += excess;
  }
  return violation;
}

}  // namespace lasius::detail
