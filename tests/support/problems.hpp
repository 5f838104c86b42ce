#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "lasius/continuous.hpp"

// Standard problems, for the tests and the benchmarks.
namespace lasius::test {

/// A function with the least value 0, at a random place and perhaps rotated.
class Landscape {
 public:
  enum class Shape { sphere, ellipsoid, rosenbrock, rastrigin, ackley, griewank };
  struct Kind {
    const char* name;
    Shape shape;
    bool rotated;
    double reach;
  };

  /// The first four have one minimum, or nearly so, and a gradient.
  static std::vector<Kind> suite() {
    return {{"sphere", Shape::sphere, false, 5},
            {"ellipsoid", Shape::ellipsoid, false, 5},
            {"rotated ellipsoid", Shape::ellipsoid, true, 5},
            {"Rosenbrock", Shape::rosenbrock, false, 5},
            {"Rastrigin", Shape::rastrigin, false, 5.12},
            {"rotated Rastrigin", Shape::rastrigin, true, 5.12},
            {"Ackley", Shape::ackley, false, 32},
            {"rotated Griewank", Shape::griewank, true, 600}};
  }

  Landscape(Kind kind, std::size_t size, std::uint64_t seed) : kind_(kind), shift_(size) {
    detail::Random random(detail::stream_key(seed, size, 80));
    for (double& place : shift_) place = 0.8 * random.uniform(-kind.reach, kind.reach);
    while (kind.rotated && axes_.size() < size) {  // Gram-Schmidt
      std::vector<double> axis(size);
      for (double& part : axis) part = random.normal();
      for (const auto& other : axes_) add(-dot(axis, other), other, axis);
      add(1 / std::sqrt(dot(axis, axis)) - 1, axis, axis);
      axes_.push_back(axis);
    }
  }

  [[nodiscard]] double reach() const { return kind_.reach; }
  [[nodiscard]] Bounds bounds() const { return Bounds::cube(shift_.size(), -reach(), reach()); }

  double operator()(std::span<const double> x) const { return at(x, {}); }

  [[nodiscard]] double at(std::span<const double> x, std::span<double> gradient) const {
    std::vector<double> moved(x.begin(), x.end());
    add(-1, shift_, moved);
    std::vector<double> z = moved;
    for (std::size_t i = 0; i < axes_.size(); ++i) z[i] = dot(axes_[i], moved);
    std::vector<double> slopes(z.size());
    const double value = kind_.shape <= Shape::rosenbrock ? smooth(z, slopes) : rough(z);
    for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] = kind_.rotated ? 0 : slopes[i];
    for (std::size_t i = 0; i < axes_.size(); ++i) add(slopes[i], axes_[i], gradient);
    return value;
  }

 private:
  static double dot(std::span<const double> a, std::span<const double> b) {
    double sum = 0;
    for (std::size_t j = 0; j < a.size(); ++j) sum += a[j] * b[j];
    return sum;
  }
  static void add(double factor, std::span<const double> term, std::span<double> sum) {
    for (std::size_t j = 0; j < sum.size(); ++j) sum[j] += factor * term[j];
  }

  [[nodiscard]] double smooth(const std::vector<double>& z, std::vector<double>& slopes) const {
    const double growth =
        kind_.shape == Shape::ellipsoid ? std::pow(1e6, 1 / static_cast<double>(z.size() - 1)) : 1;
    double value = 0;
    double weight = 1;
    for (std::size_t j = 0; j < z.size() - (kind_.shape == Shape::rosenbrock ? 1 : 0); ++j) {
      value += weight * z[j] * z[j];
      slopes[j] += 2 * weight * z[j];
      weight *= growth;
      if (kind_.shape != Shape::rosenbrock) continue;
      const double valley = (z[j] + 1) * (z[j] + 1) - z[j + 1] - 1;
      value += 100 * valley * valley;
      slopes[j] += 400 * valley * (z[j] + 1);
      slopes[j + 1] -= 200 * valley;
    }
    return value;
  }

  [[nodiscard]] double rough(const std::vector<double>& z) const {
    const auto n = static_cast<double>(z.size());
    if (kind_.shape == Shape::griewank) {
      double product = 1;
      for (std::size_t j = 0; j < z.size(); ++j) product *= std::cos(z[j] / std::sqrt(j + 1));
      return dot(z, z) / 4'000 - product + 1;
    }
    double waves = 0;
    for (const double part : z) waves += std::cos(2 * std::numbers::pi * part);
    if (kind_.shape == Shape::rastrigin) return dot(z, z) + 10 * (n - waves);
    return 20 - 20 * std::exp(-0.2 * std::sqrt(dot(z, z) / n)) + std::numbers::e -
           std::exp(waves / n);
  }

  Kind kind_;
  std::vector<double> shift_;
  std::vector<std::vector<double>> axes_;
};

/// An engineering design with constraints.
struct DesignProblem {
  std::string name;
  Space space;
  Evaluation (*evaluate)(std::span<const double>);
  double best_known;
};

/// Sandgren (1990). The plates come in sixteenths of an inch.
inline DesignProblem pressure_vessel() {
  using V = Variable;
  const auto evaluate = [](std::span<const double> x) {
    const auto [shell, head, r, length] = std::array{x[0] / 16, x[1] / 16, x[2], x[3]};
    return Evaluation{0.6224 * shell * r * length + 1.7781 * head * r * r +
                          shell * shell * (3.1661 * length + 19.84 * r),
                      {0.0193 * r - shell, 0.00954 * r - head,
                       1'296'000 - std::numbers::pi * r * r * (length + 4 * r / 3)}};
  };
  return {"pressure vessel",
          {V::integer("shell", 1, 99), V::integer("head", 1, 99), V::real("radius", 10, 200),
           V::real("length", 10, 200)},
          evaluate,
          6059.7143};
}

/// Sandgren (1990).
inline DesignProblem coil_spring() {
  using V = Variable;
  const auto evaluate = [](std::span<const double> x) {
    const auto [coils, diameter, wire] = std::array{x[0], x[1], x[2]};
    const double index = diameter / wire;
    const double correction = (4 * index - 1) / (4 * index - 4) + 0.615 / index;
    const double stiffness = 11.5e6 * wire / (8 * coils * std::pow(index, 3));
    return Evaluation{
        std::pow(std::numbers::pi * wire, 2) * diameter * (coils + 2) / 4,
        {8'000 * correction * diameter / (std::numbers::pi * std::pow(wire, 3)) - 189'000,
         1'000 / stiffness + 1.05 * (coils + 2) * wire - 14, 0.2 - wire, 3 - index,
         300 / stiffness - 6, 1.25 - 700 / stiffness}};
  };
  const std::vector<double> gauges{
      0.009, 0.0095, 0.0104, 0.0118, 0.0128, 0.0132, 0.014, 0.015,  0.0162, 0.0173, 0.018,
      0.02,  0.023,  0.025,  0.028,  0.032,  0.035,  0.041, 0.047,  0.054,  0.063,  0.072,
      0.08,  0.092,  0.105,  0.12,   0.135,  0.148,  0.162, 0.177,  0.192,  0.207,  0.225,
      0.244, 0.263,  0.283,  0.307,  0.331,  0.362,  0.394, 0.4375, 0.5};
  return {"coil spring",
          {V::integer("coils", 1, 70), V::real("diameter", 0.6, 3), V::ordered("wire", gauges)},
          evaluate,
          2.65856};
}

/// In the form of Coello (2000).
inline DesignProblem welded_beam() {
  const auto evaluate = [](std::span<const double> x) {
    const auto [h, l, t, b] = std::array{x[0], x[1], x[2], x[3]};
    const double radius = std::hypot(l, h + t) / 2;
    const double direct = 6'000 / (std::numbers::sqrt2 * h * l);
    const double twist = 6'000 * (14 + l / 2) * radius /
                         (2 * std::numbers::sqrt2 * h * l * (l * l / 12 + (h + t) * (h + t) / 4));
    const double shear = std::sqrt(direct * direct + direct * twist * l / radius + twist * twist);
    const double buckling =
        4.013 * 30e6 * t * std::pow(b, 3) / 6 / 196 * (1 - t / 28 * std::sqrt(30.0 / 48));
    const double bar = 0.04811 * t * b * (14 + l);
    return Evaluation{
        1.10471 * h * h * l + bar,
        {shear - 13'600, 504'000 / (b * t * t) - 30'000, h - b, 0.10471 * h * h + bar - 5,
         0.125 - h, 2.1952 / (std::pow(t, 3) * b) - 0.25, 6'000 - buckling}};
  };
  return {"welded beam", Bounds({0.1, 0.1, 0.1, 0.1}, {2, 10, 10, 2}), evaluate, 1.724852};
}

}  // namespace lasius::test
