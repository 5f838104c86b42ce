// Tells a table of points from one of the costs between them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lasius/error.hpp"
#include "tsp/readers/cost_table.hpp"
#include "tsp/readers/demands.hpp"
#include "tsp/readers/point_table.hpp"
#include "tsp/readers/readers.hpp"

namespace lasius::detail {
namespace {

bool is_of_costs(InstanceFormat format) {
  return format == InstanceFormat::matrix || format == InstanceFormat::triangle;
}

/// Two or three points can look square too, but their diagonal is no row of zeros.
bool looks_like_costs(const CityTable& table, std::size_t labels, bool named_axes) {
  const std::vector<TextRow>& rows = table.rows();
  const TextRow& header = table.header();
  if (table.width() != rows.size() + labels) return false;
  bool named_alike = labels == 1;  // The columns have the names of the rows.
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i + 1 >= header.size() || header[i + 1] != rows[i][0]) named_alike = false;
  }
  return named_alike || (!named_axes && (table.has_blank_diagonal(labels) || rows.size() > 2));
}

/// Places on the globe have fractions of degrees, and near 0, 0 a plane is as good.
bool may_be_degrees(const std::vector<std::array<double, 3>>& points) {
  constexpr double largest_latitude = 90;
  constexpr double largest_longitude = 180;
  std::array<double, 2> largest{};
  std::size_t fractions = 0;
  for (const auto& point : points) {
    for (std::size_t axis = 0; axis < largest.size(); ++axis) {
      largest.at(axis) = std::max(largest.at(axis), std::abs(point.at(axis)));
      if (point.at(axis) != std::floor(point.at(axis))) ++fractions;
    }
  }
  const auto [narrower, wider] = std::ranges::minmax(largest);
  const bool mostly_fractions = fractions > points.size();
  return mostly_fractions && narrower <= largest_latitude && wider <= largest_longitude &&
         wider > 1;
}

[[noreturn]] void refuse_unnamed_axes(const CityTable& table, std::string_view doubt,
                                      std::vector<Remedy> remedies) {
  throw Error(Notice{.code = "no-coordinates",
                     .text = fmt::format("{}: no columns are named x and y, or lat and lon{}",
                                         table.lines().name(), doubt),
                     .remedies = std::move(remedies)});
}

Tsp read_unnamed_points(const CityTable& table, const std::vector<std::size_t>& axes,
                        std::optional<InstanceFormat> format, const InstanceOptions& options) {
  if (format == InstanceFormat::degrees)
    return read_point_table(table, axes, Distance::great_circle, options);
  Tsp problem = read_point_table(table, axes, Distance::euclidean, options);
  if (format) return problem;

  const std::string columns = fmt::format("columns {} and {}", axes.front() + 1, axes.back() + 1);
  const Remedy as_flat{"format", "points", "takes them as flat coordinates"};
  const auto is_demand = [&](std::size_t axis) { return names_a_demand(table.heading(axis)); };
  if (std::ranges::any_of(axes, is_demand))
    refuse_unnamed_axes(table, fmt::format(", and {} have other names", columns), {as_flat});
  if (may_be_degrees(problem.points)) {
    refuse_unnamed_axes(table, fmt::format(", and {} may be degrees or not", columns),
                        {{"format", "degrees", "takes them as lat and lon"}, as_flat});
  }
  problem.notices.push_back(
      {.code = "unnamed-coordinates",
       .text = fmt::format("took {} as flat coordinates; name them lat and lon if they are degrees",
                           columns)});
  return problem;
}

Tsp interpret_city_table(const CityTable& table, std::optional<InstanceFormat> format,
                         const InstanceOptions& options) {
  const auto latitude = table.column_named({"lat", "latitude"});
  const auto longitude = table.column_named({"lon", "lng", "long", "longitude"});
  const auto x = table.column_named({"x", "easting"});
  const auto y = table.column_named({"y", "northing"});
  const auto z = table.column_named({"z"});
  const std::size_t labels = table.has_labels() ? 1 : 0;

  const bool named_axes = latitude || (x && y);
  const bool is_matrix =
      format ? is_of_costs(*format) : looks_like_costs(table, labels, named_axes);
  if (is_matrix) return read_cost_table(table, labels, format);
  if (latitude && longitude)
    return read_point_table(table, {*latitude, *longitude}, Distance::great_circle, options);
  if (x && y && format == InstanceFormat::degrees)
    return read_point_table(table, {*y, *x}, Distance::great_circle, options);
  if (x && y && z) return read_point_table(table, {*x, *y, *z}, Distance::euclidean, options);
  if (x && y) return read_point_table(table, {*x, *y}, Distance::euclidean, options);

  const bool two_columns = table.width() == labels + 2;
  const bool three_columns = table.width() == labels + 3;
  if (two_columns) return read_unnamed_points(table, {labels, labels + 1}, format, options);
  if (three_columns && format == InstanceFormat::points)
    return read_unnamed_points(table, {labels, labels + 1, labels + 2}, format, options);

  const std::string shape =
      ", and it is no square matrix of costs: it has " + table.describe_shape(labels);
  std::vector<Remedy> remedies;
  if (three_columns) remedies.push_back({"format", "points", "takes three columns as x, y and z"});
  refuse_unnamed_axes(table, format ? "" : shape, std::move(remedies));
}

}  // namespace

Tsp parse_tour_table(LineReader& lines, std::optional<InstanceFormat> format,
                     const Dialect& dialect, const InstanceOptions& options) {
  if (!format || is_of_costs(*format)) {
    if (std::optional<SteppedRows> triangle = read_stepped_rows(lines, dialect))
      return read_cost_table({lines, dialect, std::move(*triangle)}, /*labels=*/1, format);
  }
  const CityTable table(lines, dialect);
  Tsp problem = interpret_city_table(table, format, options);
  const Reading& reading = table.reading();
  problem.notices.insert(problem.notices.begin(), reading.notices.begin(), reading.notices.end());
  return problem;
}

}  // namespace lasius::detail
