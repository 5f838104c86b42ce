#include "peers/textbook_tours.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "core/stop_rule.hpp"

namespace lasius::bench {
namespace {

using Tour = std::vector<std::size_t>;

Tour build_tour(const std::vector<double>& weights, std::size_t n, std::mt19937_64& engine) {
  Tour tour{engine() % n};
  std::vector<double> open(n, 1);
  while (tour.size() < n) {
    open[tour.back()] = 0;
    const double* row = &weights[tour.back() * n];
    double left = std::generate_canonical<double, 53>(engine) *
                  std::transform_reduce(open.begin(), open.end(), row, 0.0);
    std::size_t next = 0;
    for (std::size_t city = 0; city < n && left >= 0; ++city) {
      next = open[city] > 0 ? city : next;
      left -= open[city] * row[city];
    }
    tour.push_back(next);
  }
  return tour;
}

}  // namespace

double textbook_tours_a_second(const Tsp& problem, Seconds time) {
  const std::size_t n = problem.points.size();
  std::vector<double> distances;
  std::vector<double> appeal;
  for (const auto& a : problem.points) {
    for (const auto& b : problem.points)
      appeal.push_back(std::pow(
          distances.emplace_back(std::round(std::hypot(a[0] - b[0], a[1] - b[1]))) + 0.1, -2));
  }
  const auto length = [&](const Tour& tour) {
    return std::inner_product(tour.begin() + 1, tour.end(), tour.begin(),
                              distances[tour.back() * n + tour[0]], std::plus{},
                              [&](std::size_t a, std::size_t b) { return distances[a * n + b]; });
  };
  std::vector<double> trails(n * n, 1);
  std::vector<double> weights = appeal;
  std::mt19937_64 engine(1);
  double built = 0;
  double best = HUGE_VAL;
  const detail::Stopwatch watch;
  for (std::vector<Tour> tours(25); watch.elapsed() < time; built += 25) {
    for (Tour& tour : tours) tour = build_tour(weights, n, engine);
    const Tour leader = std::ranges::min(tours, {}, length);
    const double cost = length(leader);
    best = std::min(best, cost);
    for (std::size_t i = 0; i < n; ++i) {
      const std::size_t a = leader[i];
      const std::size_t b = leader[(i + 1) % n];
      trails[b * n + a] = trails[a * n + b] += 1 / cost / 0.98;
    }
    const double highest = 1 / (0.02 * best);
    const double lowest = highest / static_cast<double>(2 * n);
    for (std::size_t i = 0; i < n * n; ++i)
      weights[i] = (trails[i] = std::clamp(0.98 * trails[i], lowest, highest)) * appeal[i];
  }
  return built / watch.elapsed().count();
}

}  // namespace lasius::bench
