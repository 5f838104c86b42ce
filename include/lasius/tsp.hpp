#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "lasius/error.hpp"
#include "lasius/graph.hpp"
#include "lasius/run.hpp"

// The travelling salesman problem, symmetric or not. Cities are numbered from 0.
namespace lasius {

enum class Distance {
  euclidean,     ///< Not rounded.
  great_circle,  ///< Kilometres between points given as latitude and longitude, in degrees.
  // TSPLIB's, which are whole numbers:
  rounded,    ///< EUC_2D and EUC_3D
  ceiling,    ///< CEIL_2D: the Euclidean distance, rounded up.
  att,        ///< ATT: the pseudo-Euclidean distance.
  manhattan,  ///< MAN_2D and MAN_3D
  maximum,    ///< MAX_2D and MAX_3D
  geo,        ///< GEO: kilometres between points whose angles are written as degrees.minutes.
  xray1,      ///< XRAY1 and XRAY2: the time to turn a diffractometer's three motors.
  xray2,
  geom,  ///< Concorde's: metres between points given as latitude and longitude, in degrees.
};

/// Give `points` or `costs`. With both, the points only serve to draw the tour.
struct Tsp {
  std::vector<std::array<double, 3>> points{};  ///< The third coordinate may stay 0.
  Distance distance = Distance::euclidean;
  /// From each city to each, row after row, of any sign. Infinity or NaN is a missing edge. The
  /// diagonal is not used.
  std::vector<double> costs{};
  std::vector<std::string> names{};  ///< Of the cities, if they have any.
  /// Edges that the tour must use; in that direction, if the costs are not symmetric.
  std::vector<std::pair<int, int>> fixed_edges{};
  bool open = false;           ///< A path, which does not return to its first city.
  std::optional<int> first{};  ///< The city where the tour starts.
  std::optional<int> last{};   ///< The city where it ends, which makes the tour a path.
  std::vector<Notice> notices{};

  [[nodiscard]] std::size_t cities() const {
    return costs.empty() ? points.size() : static_cast<std::size_t>(std::sqrt(costs.size()));
  }
  [[nodiscard]] bool is_path() const { return open || last.has_value(); }
};

/// The default. Each ant changes a few edges of one shared tour and searches around the change;
/// changes that gain are merged.
struct Focused {
  std::optional<std::size_t> ants{};  ///< In a generation. Unset: by the cities and the budget.
};

enum class TourSearch {
  none,  ///< Not for Focused.
  two_opt,
  or_opt,  ///< Also moves of three edges, which relocate a piece of the tour.
  deep,    ///< Chains of such moves, in the manner of Lin and Kernighan.
};

struct TspOptions {
  std::variant<Focused, GraphMethod> method{};
  TourSearch local_search = TourSearch::deep;
  /// An evaluation is one ant. With no other limit, the budget grows with the number of cities.
  RunOptions run{};
  std::vector<int> start{};  ///< A tour to begin with.
  /// The length of each city's candidate list. Unset: 20, but for Focused 12 with `costs`, and
  /// else 8, with more at the corners of many clusters.
  std::optional<std::size_t> candidates{};
};

/// Reads a TSPLIB file of type TSP or ATSP. Throws Error as `read_instance` does.
LASIUS_API Tsp read_tsplib(const std::filesystem::path& path);

/// Infinite if the tour uses a missing edge. Throws OptionError unless it has each city once.
LASIUS_API double cost_of(const Tsp& problem, std::span<const int> tour);

/// The result's `best` is the cities in order. If no tour was found that avoids the missing edges,
/// it is not `feasible`, and its value is infinite. Throws OptionError for a bad problem or option.
LASIUS_API Result<std::vector<int>> minimize(const Tsp& problem, const TspOptions& options = {});

}  // namespace lasius
