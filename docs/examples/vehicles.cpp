// Vehicles with capacities and time windows: vehicles FILE SECONDS [ROUTES]. fleet.hpp has the
// formats. ROUTES is a solution to start from, with lines such as "Route #1: 3 1 2".
#include <algorithm>
#include <array>
#include <iostream>
#include <lasius/lasius.hpp>

#include "fleet.hpp"

namespace {

constexpr int depot = 0;

/// From the depot and back to it.
struct Route {
  std::vector<int> stops{depot, depot};
  int load = 0;
  // At each stop: the earliest time to leave, and the latest to arrive. Empty until they are
  // needed.
  std::vector<int> leaves{};
  std::vector<int> deadlines{};
};

struct Gap {
  int detour;
  Route* route;
  int place;  // of the stop after it
};

struct Router : Fleet {
  /// Returns whether the route keeps all windows.
  bool schedule(Route& route) const {
    const std::vector<int>& order = route.stops;
    route.leaves.assign(order.size(), stops[depot].ready);
    route.deadlines.assign(order.size(), stops[depot].due);
    bool is_on_time = true;
    for (std::size_t i = 1, j = order.size() - 2; i < order.size(); ++i, --j) {
      const Stop& ahead = stops[order[i]];
      const int arrival = route.leaves[i - 1] + distance(order[i - 1], order[i]);
      is_on_time = is_on_time && arrival <= ahead.due;
      route.leaves[i] = std::max(arrival, ahead.ready) + ahead.service;
      const Stop& behind = stops[order[j]];
      route.deadlines[j] = std::min(
          behind.due, route.deadlines[j + 1] - distance(order[j], order[j + 1]) - behind.service);
    }
    return is_on_time;
  }

  bool has_time_for(int stop, Route& route, int place) const {
    if (!has_windows) return true;
    if (route.leaves.empty()) schedule(route);
    const int start = std::max(route.leaves[place - 1] + distance(stop, route.stops[place - 1]),
                               stops[stop].ready);
    return start <= stops[stop].due &&
           start + stops[stop].service + distance(stop, route.stops[place]) <=
               route.deadlines[place];
  }

  /// The two with the least detours. An empty route always has one.
  std::array<Gap, 2> best_gaps(int stop, std::vector<Route>& routes) const {
    std::array<Gap, 2> best{};
    best[0].detour = best[1].detour = never;
    for (Route& route : routes) {
      if (route.load + stops[stop].demand > capacity) continue;
      for (int place = 1; place < std::ssize(route.stops); ++place) {
        const auto [before, after] = std::pair(route.stops[place - 1], route.stops[place]);
        const int detour = distance(stop, before) + distance(stop, after) - distance(before, after);
        if (detour >= best[1].detour || !has_time_for(stop, route, place)) continue;
        best[1] = {detour, &route, place};
        if (detour < best[0].detour) std::swap(best[0], best[1]);
      }
    }
    return best;
  }

  /// The ant chooses which stop this one follows.
  void insert(int stop, std::vector<Route>& routes, lasius::Ant& ant) const {
    if (routes.back().stops.size() > 2) routes.emplace_back();
    const auto [first, second] = best_gaps(stop, routes);
    if (first.route == nullptr) return ant.dead_end();
    Gap gap = first;
    if (second.route != nullptr) {
      const std::array leaders{first.route->stops[first.place - 1],
                               second.route->stops[second.place - 1]};
      const std::array looks{1.0, 0.2 / (second.detour - first.detour + 1)};
      if (ant.choose(stop, leaders, looks) != leaders[0]) gap = second;
    }
    gap.route->stops.insert(gap.route->stops.begin() + gap.place, stop);
    gap.route->load += stops[stop].demand;
    gap.route->leaves.clear();
  }

  /// In a random order, or with the largest, the farthest or the nearest first.
  void arrange(std::vector<int>& waiting, lasius::Ant& ant) const {
    for (std::size_t left = waiting.size(); left > 1; --left)
      std::swap(waiting[left - 1], waiting[ant.random(left)]);
    const std::size_t rule = ant.random(11);
    if (rule < 4) std::ranges::sort(waiting, {}, [&](int stop) { return -stops[stop].demand; });
    if (rule >= 8)
      std::ranges::sort(waiting, {},
                        [&](int stop) { return (rule == 8 ? 1 : -1) * distance(depot, stop); });
  }

  double operator()(lasius::Ant& ant) const {
    std::vector<Route> routes(1);
    std::vector<char> is_served(stops.size());
    for (const lasius::Step& step : ant.inherit()) {
      if (step.choice != depot) {
        routes.back().stops.back() = step.choice;
        routes.back().stops.push_back(depot);
        routes.back().load += stops[step.choice].demand;
        is_served[step.choice] = 1;
      } else if (routes.back().stops.size() > 2) {
        routes.emplace_back().stops.reserve(2 * routes.front().stops.size());
      }
    }
    std::vector<int> waiting;
    for (int stop = 1; stop < std::ssize(stops); ++stop) {
      if (is_served[stop] == 0) waiting.push_back(stop);
    }
    arrange(waiting, ant);
    for (const int stop : waiting) insert(stop, routes, ant);

    lasius::Path path;
    path.reserve(stops.size() + routes.size());
    double length = 0;
    for (Route& route : routes) {
      if (route.load > capacity || (has_windows && !schedule(route))) ant.dead_end();
      for (std::size_t i = 1; i < route.stops.size() && route.stops.size() > 2; ++i) {
        path.push_back({route.stops[i - 1], route.stops[i]});
        length += distance(route.stops[i - 1], route.stops[i]);
      }
    }
    ant.replace(std::move(path));
    return length / units;
  }
};

lasius::Path read_routes(std::istream&& file) {
  lasius::Path path;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("Route")) continue;
    std::istringstream stops(line.substr(line.find(':') + 1) + " 0");
    for (int last = depot, stop = 0; stops >> stop; last = stop) path.push_back({last, stop});
  }
  return path;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) return 2;
  const Router router{read_fleet(std::ifstream(argv[1]))};
  lasius::Graph graph{
      .states = router.stops.size(), .choices = router.stops.size(), .symmetric = true};
  for (const int distance : router.distances) graph.heuristic.push_back(1.0 / (distance + 1));
  const auto result = lasius::minimize(
      router, graph,
      {.run = {.concurrent_calls = true, .time_limit = lasius::Seconds(std::stod(argv[2]))},
       .start = argc > 3 ? read_routes(std::ifstream(argv[3])) : lasius::Path{}});
  if (!result.feasible) throw std::runtime_error("some stop cannot be served");

  std::cout << result.value << " is the length of the routes";
  int routes = 0;
  for (const auto& [from, to] : result.best) {
    if (from == depot) std::cout << "\nRoute #" << ++routes << ':';
    if (to != depot) std::cout << ' ' << to;
  }
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
