// Models that are fitted to their own output at known parameters, with noise.
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "engineering/problem.hpp"

namespace lasius::bench {
namespace {

using State = Eigen::Vector3d;

EngineeringProblem fit(std::string name, double best_known, Space space, Values (*model)(Point),
                       const Values& truth, double noise) {
  detail::Random random(truth.size());
  Values measured = model(truth);
  for (double& value : measured) value += noise * random.normal();
  const auto evaluate = [=](Point x) {
    Evaluation result{.residuals = model(x)};
    std::ranges::transform(result.residuals, measured, result.residuals.begin(), std::minus{});
    return result;
  };
  return {std::move(name), best_known, std::move(space), evaluate};
}

/// By Runge and Kutta's rule. It gives the last two parts of the state after each interval.
template <class Rates>
Values integrate(State state, int intervals, double interval, const Rates& rates) {
  constexpr int steps = 8;
  constexpr double limit = 1e3;  // keeps an unstable run finite
  const double h = interval / steps;
  Values series;
  for (int step = 1; step <= steps * intervals; ++step) {
    const State a = rates(state);
    const State b = rates(state + h / 2 * a);
    const State c = rates(state + h / 2 * b);
    state += h / 6 * (a + 2 * b + 2 * c + rates(state + h * c));
    state = state.cwiseMax(0).cwiseMin(limit);
    if (step % steps == 0) series.insert(series.end(), {state[1], state[2]});
  }
  return series;
}

Values lotka_volterra(Point p) {
  return integrate({0, p[4], p[5]}, 30, 0.5, [&](const State& s) {
    return State{0, s[1] * (p[0] - p[1] * s[2]), s[2] * (p[3] * s[1] - p[2])};
  });
}

/// The shares that are susceptible, exposed and infectious.
Values epidemic(Point p) {
  return integrate({p[4], 0, p[3]}, 40, 3, [&](const State& s) {
    const double infections = p[0] * s[0] * s[2];
    return State{-infections, infections - p[1] * s[1], p[1] * s[1] - p[2] * s[2]};
  });
}

/// A to B to C at three temperatures, with rates at 330 K and activation energies in kJ/mol.
Values arrhenius(Point p) {
  Values series;
  for (const double kelvin : {310, 330, 350}) {
    const double cold = (1 / kelvin - 1.0 / 330) / 8.314e-3;
    const double first = p[0] * std::exp(-p[1] * cold);
    const double second = p[2] * std::exp(-p[3] * cold);
    for (int minute = 1; minute <= 15; ++minute) {
      const double left = std::exp(-first * minute);
      const double made = first * (left - std::exp(-second * minute));
      series.insert(series.end(),
                    {p[4] * left,
                     p[4] * (first == second ? first * minute * left : made / (second - first))});
    }
  }
  return series;
}

/// Three peaks, each with a height, a place and a width.
Values spectrum(Point p) {
  Values series(100);
  for (std::size_t i = 0; i < series.size(); ++i) {
    for (std::size_t j = 0; j < p.size(); j += 3)
      series[i] +=
          p[j] * std::exp(-std::pow((0.1 * static_cast<double>(i) - p[j + 1]) / p[j + 2], 2));
  }
  return series;
}

/// Two modes, each with an amplitude, a damping, a frequency and a phase.
Values ring_down(Point p) {
  Values series(100);
  for (std::size_t i = 0; i < series.size(); ++i) {
    const double time = 0.1 * static_cast<double>(i);
    for (std::size_t j = 0; j < p.size(); j += 4)
      series[i] += p[j] * std::exp(-p[j + 1] * time) * std::cos(p[j + 2] * time + p[j + 3]);
  }
  return series;
}

/// A year of a soil store that spills into a quick and a slow reservoir. Its thresholds make kinks.
Values runoff(Point p) {
  detail::Random weather(1);
  Values series(365);
  State stores{p[0] / 2, 0, 20};
  for (double& flow : series) {
    const double rain = weather.uniform() < 0.3 ? -12 * std::log(1 - weather.uniform()) : 0;
    const double spilt = std::max(rain * std::pow(stores[0] / p[0], p[1]), stores[0] + rain - p[0]);
    stores[0] =
        std::max(stores[0] + rain - spilt - 2.5 * std::min(stores[0] / p[0] / p[2], 1.0), 0.0);
    const double seepage = std::min(stores[1] + spilt, p[3]);
    stores += State{0, spilt - seepage, seepage};
    const State outflows{0, p[4] * stores[1], p[5] * stores[2]};
    stores -= outflows;
    flow = outflows.sum();
  }
  return series;
}

/// As hydrologists' programs do, it gives only the sum.
EngineeringProblem as_one_value(EngineeringProblem problem) {
  problem.evaluate = [evaluate = problem.evaluate](Point x) {
    const Values errors = evaluate(x).residuals;
    return Evaluation{std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0)};
  };
  return problem;
}

}  // namespace

std::vector<EngineeringProblem> fitting_problems() {
  using V = Variable;
  return {
      fit("Lotka-Volterra", 5.47717, Bounds({0.05, 0.01, 0.05, 0.01, 1, 1}, {3, 1.5, 3, 1, 30, 30}),
          lotka_volterra, {1.1, 0.4, 0.4, 0.1, 10, 5}, 0.3),
      fit("epidemic", 8.778004e-4,
          {V::real("beta", 0.05, 2), V::real("sigma", 0.05, 1), V::real("gamma", 0.02, 0.5),
           V::log("seed", 1e-7, 1e-1), V::real("susceptible", 0.3, 1)},
          epidemic, {0.5, 0.2, 0.12, 2e-5, 0.9}, 0.003),
      fit("Arrhenius kinetics", 0.01044615,
          {V::log("k1", 1e-4, 100), V::real("e1", 10, 200), V::log("k2", 1e-4, 100),
           V::real("e2", 10, 200), V::real("start", 0.1, 3)},
          arrhenius, {0.4, 55, 0.03, 80, 1}, 0.01),
      fit("ring-down", 0.190726, Bounds({0, 0, 1, -4, 0, 0, 1, -4}, {5, 2, 15, 4, 5, 2, 15, 4}),
          ring_down, {2, 0.3, 3.1, 1, 0.8, 0.15, 11.3, -2}, 0.05),
      fit("three peaks", 0.2406853,
          Bounds({0, 0, 0.05, 0, 0, 0.05, 0, 0, 0.05}, {9, 10, 3, 9, 10, 3, 9, 10, 3}), spectrum,
          {3, 2, 0.5, 1.5, 3.1, 0.4, 2, 8, 0.25}, 0.05),
      as_one_value(fit("rainfall and runoff", 16.22114,
                       Bounds({20, 0.5, 0.2, 0, 0.05, 0.001}, {500, 6, 1, 8, 0.9, 0.1}), runoff,
                       {120, 2, 0.7, 1.5, 0.35, 0.02}, 0.2))};
}

}  // namespace lasius::bench
