// Structures and machines, under curved inequalities.
#include <Eigen/Cholesky>
#include <array>
#include <cmath>

#include "engineering/problem.hpp"
#include "support/problems.hpp"

namespace lasius::bench {
namespace {

/// The ten-bar truss of Venkayya (1971), in inches and kips. Nodes 4 and 5 are fixed.
Evaluation ten_bars(Point areas) {
  using Motions = Eigen::Vector<double, 12>;
  constexpr std::array<std::array<Eigen::Index, 2>, 10> ends{
      {{2, 4}, {0, 2}, {3, 5}, {1, 3}, {2, 3}, {0, 1}, {3, 4}, {2, 5}, {1, 2}, {0, 3}}};
  constexpr double modulus = 1e4;
  const Motions places{720, 360, 720, 0, 360, 360, 360, 0, 0, 360, 0, 0};
  Evaluation result;
  Eigen::Matrix<double, 8, 8> stiffness = decltype(stiffness)::Zero();
  std::array<Eigen::Vector<double, 8>, ends.size()> strains;
  for (std::size_t bar = 0; bar < ends.size(); ++bar) {
    const auto [from, to] = ends.at(bar);
    const Eigen::Vector2d span = places.segment<2>(2 * to) - places.segment<2>(2 * from);
    Motions strain = Motions::Zero();
    strain.segment<2>(2 * to) = span / span.squaredNorm();
    strain.segment<2>(2 * from) = -span / span.squaredNorm();
    strains.at(bar) = strain.head<8>();
    const double volume = areas[bar] * span.norm();
    stiffness += modulus * volume * strains.at(bar) * strains.at(bar).transpose();
    result.value += 0.1 * volume;
  }
  const Eigen::Vector<double, 8> loads{0, 0, 0, -100, 0, 0, 0, -100};
  const Eigen::Vector<double, 8> motions = stiffness.llt().solve(loads);
  for (const auto& strain : strains)
    result.at_most_zero.push_back(std::abs(modulus * strain.dot(motions)) / 25 - 1);
  for (const double motion : motions) result.at_most_zero.push_back(std::abs(motion) / 2 - 1);
  return result;
}

/// With the sections of Rajeev and Krishnamoorthy (1992).
EngineeringProblem catalogue_truss() {
  const Values sections{1.62, 1.8,  1.99, 2.13, 2.38, 2.62, 2.63, 2.88, 2.93, 3.09, 3.13,
                        3.38, 3.47, 3.55, 3.63, 3.84, 3.87, 3.88, 4.18, 4.22, 4.49, 4.59,
                        4.8,  4.97, 5.12, 5.74, 7.22, 7.97, 11.5, 13.5, 13.9, 14.2, 15.5,
                        16,   16.9, 18.8, 19.9, 22,   22.9, 26.5, 30,   33.5};
  Space space;
  while (space.size() < 10)
    space.push_back(Variable::ordered("a" + std::to_string(space.size()), sections));
  return {"catalogue truss", 5'490.738, space, ten_bars};
}

/// Five steps, each with a width and a height (Thanedar and Vanderplaats, 1995).
EngineeringProblem cantilever() {
  using V = Variable;
  const auto evaluate = [](Point x) {
    constexpr double load = 50'000;
    constexpr double length = 100;
    Evaluation result;
    double deflection = 0;
    for (std::size_t step = 0; step < 5; ++step) {
      const double width = x[2 * step];
      const double height = x[2 * step + 1];
      const auto arm = static_cast<double>(5 - step);
      result.value += length * width * height;
      result.at_most_zero.push_back(6 * load * length * arm / (width * height * height) / 14e3 - 1);
      result.at_most_zero.push_back(height / width / 20 - 1);
      deflection +=
          4 * load * std::pow(length / height, 3) * (3 * arm * (arm - 1) + 1) / width / 2e7;
    }
    result.at_most_zero.push_back(deflection / 2.7 - 1);
    return result;
  };
  const Values widths{2.4, 2.6, 2.8, 3.1};
  const Values heights{45, 50, 55, 60};
  return {"stepped cantilever",
          64'578.194,
          {V::integer("b1", 1, 5), V::integer("h1", 30, 65), V::ordered("b2", widths),
           V::ordered("h2", heights), V::ordered("b3", widths), V::ordered("h3", heights),
           V::real("b4", 1, 5), V::real("h4", 30, 65), V::real("b5", 1, 5), V::real("h5", 30, 65)},
          evaluate};
}

/// Golinski (1970).
EngineeringProblem speed_reducer() {
  Space space = Bounds({2.6, 0.7, 17, 7.3, 7.3, 2.9, 5}, {3.6, 0.8, 28, 8.3, 8.3, 3.9, 5.5});
  space[2] = Variable::integer("teeth", 17, 28);
  const auto evaluate = [](Point x) {
    const auto [b, m, z, l1, l2, d1, d2] = std::array{x[0], x[1], x[2], x[3], x[4], x[5], x[6]};
    const auto stress = [pitch = m * z](double length, double torque, double diameter) {
      return std::sqrt(std::pow(745 * length / pitch, 2) + torque) / std::pow(diameter, 3);
    };
    return Evaluation{
        0.7854 * b * m * m * (3.3333 * z * z + 14.9334 * z - 43.0934) -
            1.508 * b * (d1 * d1 + d2 * d2) + 7.4777 * (std::pow(d1, 3) + std::pow(d2, 3)) +
            0.7854 * (l1 * d1 * d1 + l2 * d2 * d2),
        {27 / (b * m * m * z) - 1, 397.5 / (b * m * m * z * z) - 1,
         1.93 * std::pow(l1, 3) / (m * z * std::pow(d1, 4)) - 1,
         1.93 * std::pow(l2, 3) / (m * z * std::pow(d2, 4)) - 1, stress(l1, 16.9e6, d1) / 110 - 1,
         stress(l2, 157.5e6, d2) / 85 - 1, m * z / 40 - 1, 5 * m / b - 1, b / (12 * m) - 1,
         (1.5 * d1 + 1.9) / l1 - 1, (1.1 * d2 + 1.9) / l2 - 1}};
  };
  return {"speed reducer", 2'994.471, space, evaluate};
}

/// Avriel and Williams (1971).
EngineeringProblem heat_exchangers() {
  const auto evaluate = [](Point x) {
    return Evaluation{x[0] + x[1] + x[2],
                      {(833.33252 * x[3] + 100 * x[0] - 83'333.333) / (x[0] * x[5]) - 1,
                       (1'250 * (x[4] - x[3]) + x[1] * x[3]) / (x[1] * x[6]) - 1,
                       (1'250'000 + x[2] * x[4] - 2'500 * x[4]) / (x[2] * x[7]) - 1}};
  };
  return {"heat exchangers",
          7'049.248,
          Bounds({100, 1e3, 1e3, 10, 10, 10, 10, 10}, {1e4, 1e4, 1e4, 1e3, 1e3, 1e3, 1e3, 1e3}),
          evaluate,
          {{.weights = {0, 0, 0, 1, 0, 1, 0, 0}, .upper = 400},
           {.weights = {0, 0, 0, -1, 1, 0, 1, 0}, .upper = 400},
           {.weights = {0, 0, 0, 0, -1, 0, 0, 1}, .upper = 100}}};
}

EngineeringProblem of_tests(const test::DesignProblem& design) {
  return {design.name, design.best_known, design.space, design.evaluate};
}

}  // namespace

std::vector<EngineeringProblem> design_problems() {
  return {cantilever(),
          catalogue_truss(),
          {"ten-bar truss", 5'060.854, Bounds::cube(10, 0.1, 35), ten_bars},
          heat_exchangers(),
          of_tests(test::pressure_vessel()),
          of_tests(test::coil_spring()),
          of_tests(test::welded_beam()),
          speed_reducer()};
}

}  // namespace lasius::bench
