// Dispatch, portfolios and chemical processes: a total is shared out under equalities.
#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "engineering/problem.hpp"

namespace lasius::bench {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

LinearConstraint total_of(std::size_t variables, double total) {
  return {Values(variables, 1), total, total};
}

Eigen::Map<const VectorXd> as_vector(Point x) { return {x.data(), std::ssize(x)}; }

struct Generator {
  double least;
  double most;
  double square;
  double slope;
  double base;
  double ripple = 0;
  double frequency = 0;
};

Space outputs_of(const std::vector<Generator>& units) {
  Space space;
  for (const Generator& unit : units)
    space.push_back(Variable::real("p" + std::to_string(space.size()), unit.least, unit.most));
  return space;
}

double fuel_cost(const std::vector<Generator>& units, Point power, double ripples) {
  return std::transform_reduce(
      units.begin(), units.end(), power.begin(), 0.0, std::plus{},
      [&](const Generator& unit, double own) {
        return (unit.square * own + unit.slope) * own + unit.base +
               ripples * std::abs(unit.ripple * std::sin(unit.frequency * (unit.least - own)));
      });
}

/// The 13 units of Sinha, Chakrabarti and Chattopadhyay (2003), whose valve points ripple the cost.
EngineeringProblem dispatch(std::string name, double best_known, double ripples) {
  std::vector<Generator> units{{0, 680, 0.00028, 8.1, 550, 300, 0.035},
                               {0, 360, 0.00056, 8.1, 309, 200, 0.042},
                               {0, 360, 0.00056, 8.1, 307, 200, 0.042}};
  units.insert(units.end(), 6, {60, 180, 0.00324, 7.74, 240, 150, 0.063});
  units.insert(units.end(), 2, {40, 120, 0.00284, 8.6, 126, 100, 0.084});
  units.insert(units.end(), 2, {55, 120, 0.00284, 8.6, 126, 100, 0.084});
  return {std::move(name),
          best_known,
          outputs_of(units),
          [=](Point x) { return Evaluation{fuel_cost(units, x, ripples)}; },
          {total_of(units.size(), 1'800)}};
}

/// The 6 units of Gaing (2003), with made-up valve points and losses that grow with the square.
EngineeringProblem lossy_dispatch(std::string name, double best_known, double ripples) {
  const std::vector<Generator> units{
      {100, 500, 0.007, 7, 240, 300, 0.035},   {50, 200, 0.0095, 10, 200, 200, 0.042},
      {80, 300, 0.009, 8.5, 220, 200, 0.042},  {50, 150, 0.009, 11, 200, 150, 0.063},
      {50, 200, 0.008, 10.5, 220, 150, 0.063}, {50, 120, 0.0075, 12, 190, 150, 0.063}};
  const auto evaluate = [=](Point x) {
    const double total = as_vector(x).sum();
    const double loss = 1e-4 * as_vector(x).squaredNorm() + 5e-6 * total * total;
    return Evaluation{fuel_cost(units, x, ripples), {}, {total - loss - 1'100}};
  };
  return {std::move(name), best_known, outputs_of(units), evaluate};
}

/// Monthly returns in per cent from three factors, with a row for each month.
MatrixXd returns_of(Eigen::Index assets) {
  detail::Random random(assets);
  const auto normal = [&] { return random.normal(); };
  const MatrixXd factors = MatrixXd::NullaryExpr(120, 3, normal);
  MatrixXd loadings = MatrixXd::NullaryExpr(3, assets, normal);
  loadings.row(0).array() += 2;
  MatrixXd returns = factors * loadings;
  for (auto own : returns.colwise()) {
    const double risk = random.uniform(1, 5);
    for (double& month : own) month += risk * (0.3 + random.normal());
  }
  return returns;
}

double variance_of(const VectorXd& series) {
  return (series.array() - series.mean()).square().mean();
}

EngineeringProblem least_variance() {
  const MatrixXd returns = returns_of(15);
  const VectorXd means = returns.colwise().mean();
  return {
      "least variance",
      3.256406,
      Bounds::cube(15, 0, 0.4),
      [=](Point x) { return Evaluation{variance_of(returns * as_vector(x))}; },
      {total_of(15, 1), {.weights = {means.begin(), means.end()}, .lower = 1.2 * means.mean()}}};
}

EngineeringProblem sharpe_ratio() {
  const MatrixXd returns = returns_of(24);
  std::vector linear{total_of(24, 1)};
  for (std::size_t sector = 0; sector < 4; ++sector) {
    linear.push_back({Values(24), 0.15, 0.3});
    std::fill_n(&linear.back().weights[6 * sector], 6, 1);
  }
  const auto evaluate = [=](Point x) {
    const VectorXd months = returns * as_vector(x);
    return Evaluation{-(months.mean() - 0.1) / std::sqrt(variance_of(months))};
  };
  return {"Sharpe ratio", -0.4490614, Bounds::cube(24, 0, 0.2), evaluate, linear};
}

/// The mean of the worst tenth of the months, which has kinks.
EngineeringProblem shortfall() {
  const MatrixXd returns = returns_of(10);
  const auto evaluate = [=](Point x) {
    VectorXd months = returns * as_vector(x);
    std::ranges::sort(months);
    return Evaluation{-months.head(12).mean()};
  };
  return {"expected shortfall", 2.198136, Bounds::cube(10, 0, 1), evaluate, {total_of(10, 1)}};
}

/// The free energy of ten compounds (White, Johnson and Dantzig, 1958).
EngineeringProblem equilibrium() {
  const auto evaluate = [](Point x) {
    constexpr std::array energies{-6.089,  -17.164, -34.054, -5.914,  -24.721,
                                  -14.986, -24.1,   -10.708, -26.662, -22.179};
    const double total = as_vector(x).sum();
    return Evaluation{std::transform_reduce(
        x.begin(), x.end(), energies.begin(), 0.0, std::plus{},
        [&](double moles, double energy) { return moles * (energy + std::log(moles / total)); })};
  };
  return {"chemical equilibrium",
          -47.7611,
          Bounds::cube(10, 1e-6, 2),
          evaluate,
          {{{1, 2, 2, 0, 0, 1, 0, 0, 0, 1}, 2, 2},
           {{0, 0, 0, 1, 2, 1, 1, 0, 0, 0}, 1, 1},
           {{0, 0, 1, 0, 0, 0, 1, 1, 2, 1}, 1, 1}}};
}

/// Two stirred tanks in a row (Ryoo and Sahinidis, 1995).
EngineeringProblem reactors() {
  const auto evaluate = [](Point x) {
    constexpr std::array k{0.09755988, 0.99 * 0.09755988, 0.0391908, 0.9 * 0.0391908};
    return Evaluation{
        -x[3],
        {std::sqrt(x[4]) + std::sqrt(x[5]) - 4},
        {x[0] + k[0] * x[0] * x[4] - 1, x[1] - x[0] + k[1] * x[1] * x[5],
         x[2] + x[0] + k[2] * x[2] * x[4] - 1, x[3] - x[2] + x[1] - x[0] + k[3] * x[3] * x[5]}};
  };
  return {"reactor network", -0.388812, Bounds({0, 0, 0, 0, 1e-5, 1e-5}, {1, 1, 1, 1, 16, 16}),
          evaluate};
}

}  // namespace

std::vector<EngineeringProblem> allocation_problems() {
  return {dispatch("rippled dispatch", 17'963.83, 1),
          dispatch("convex dispatch", 17'932.474, 0),
          lossy_dispatch("lossy dispatch", 13'601.449, 0),
          lossy_dispatch("lossy and rippled", 13'737.279, 1),
          least_variance(),
          sharpe_ratio(),
          shortfall(),
          equilibrium(),
          reactors()};
}

}  // namespace lasius::bench
