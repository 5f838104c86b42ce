// The stops of vehicles.cpp, with the depot first. A file is in CVRPLIB's format, or a table like
// Solomon's: a line with the number of vehicles, which is not used, and their capacity, and a line
// for each stop with its number, x, y, demand, ready time, due time and service time. Spaces or
// commas part the cells, and lines of words are skipped.
#pragma once

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

inline constexpr int never = 1'000'000'000;

struct Stop {
  double x = 0;
  double y = 0;
  int demand = 0;
  int ready = 0;
  int due = never;
  int service = 0;
};

struct Fleet {
  int capacity = 0;
  bool has_windows = false;
  int units = 1;  // in a length or a time of 1
  std::vector<Stop> stops;
  std::vector<int> distances;

  [[nodiscard]] int distance(int from, int to) const { return distances[from * stops.size() + to]; }
};

/// As in the published results, CVRPLIB's distances are rounded, and a table's are cut to tenths.
inline Fleet read_fleet(std::istream&& file) {
  Fleet fleet;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("CAPACITY")) fleet.capacity = std::stoi(line.substr(line.find(':') + 1));
    std::ranges::replace(line, ',', ' ');
    std::istringstream words(line);
    const std::vector<double> cells(std::istream_iterator<double>(words), {});
    const auto whole = [&](std::size_t cell, int units) {
      return static_cast<int>(std::lround(cells[cell] * units));
    };
    if (cells.size() == 2 && fleet.stops.empty()) {
      fleet.capacity = whole(1, 1);
    } else if (cells.size() == 2) {
      fleet.stops.at(whole(0, 1) - 1).demand = whole(1, 1);
    } else if (cells.size() == 3) {
      fleet.stops.push_back({cells[1], cells[2]});
    } else if (cells.size() == 7) {
      fleet.has_windows = true;
      fleet.units = 10;
      fleet.stops.push_back(
          {cells[1], cells[2], whole(3, 1), whole(4, 10), whole(5, 10), whole(6, 10)});
    }
  }
  if (fleet.capacity <= 0 || fleet.stops.size() < 2)
    throw std::runtime_error("the file needs a capacity, a depot and a stop");
  for (const Stop& from : fleet.stops) {
    for (const Stop& to : fleet.stops) {
      const double length = std::hypot(from.x - to.x, from.y - to.y);
      fleet.distances.push_back(
          static_cast<int>(fleet.has_windows ? length * fleet.units : std::round(length)));
    }
  }
  return fleet;
}
