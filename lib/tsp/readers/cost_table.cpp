#include "tsp/readers/cost_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/checks.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"
#include "lasius/internal/triangle.hpp"

namespace lasius::detail {
namespace {

/// The cities' names, from the first column or the header; empty if they have none.
std::vector<std::string> matrix_city_names(const CityTable& table, std::size_t labels) {
  const std::size_t size = table.rows().size();
  if (labels == 0 && table.header().size() < size) return {};
  std::vector<std::string> names(size);
  for (std::size_t city = 0; city < size; ++city)
    names[city] = labels == 1 ? table.rows()[city][0] : table.header()[city];
  if (std::ranges::all_of(names, &std::string::empty)) return {};
  return names;
}

/// The city of each column of costs. Named columns may come in another order than the rows.
std::vector<std::size_t> cities_of_columns(const CityTable& table, std::size_t labels,
                                           const std::vector<std::string>& names) {
  const std::size_t size = table.rows().size();
  std::vector<std::size_t> cities(size);
  std::iota(cities.begin(), cities.end(), 0);
  const auto headings = std::span(table.header()).last(std::min(size, table.header().size()));
  if (labels == 0 || names.empty() || std::ranges::equal(headings, names)) return cities;
  const bool is_reordered = std::ranges::is_permutation(headings, names);
  for (std::size_t c = 0; c < headings.size(); ++c) {
    const auto city =
        static_cast<std::size_t>(std::ranges::find(names, headings[c]) - names.begin());
    if (is_reordered) {
      cities[c] = city;
    } else if (city < size && headings[c] != names[c] && is_word(headings[c])) {
      fail(
          "{}: the rows and the columns must be the same cities, but {} is row {} and column {}, "
          "and some city is on one edge only",
          table.lines().name(), in_quotes(headings[c]), city + 1, c + 1);
    }
  }
  return cities;
}

/// NaN for a gap.
double cost_in_cell(const CityTable& table, std::size_t row, std::size_t column) {
  const std::string& cell = table.rows()[row][column];
  if (table.is_gap(cell)) return NAN;
  const std::optional<double> plain = parse_number(cell);
  const bool is_infinite = plain ? *plain > CityTable::largest_number
                                 : folded(cell).starts_with("inf") || cell == "\u221e";
  return is_infinite ? HUGE_VAL : table.number(row, column);
}

/// Many programs write -1 for a missing edge, which as a cost would be the best of all.
void check_minus_ones(const CityTable& table, const std::vector<double>& costs) {
  const auto is_other_negative = [](double cost) { return cost < 0 && cost != -1; };
  if (table.has_declared_gaps() || std::ranges::count(costs, -1) == 0) return;
  if (std::ranges::any_of(costs, is_other_negative)) return;
  throw Error(Notice{
      .code = "minus-one-costs",
      .text = fmt::format("{}: the only negative cost is -1, which may stand for a "
                          "missing edge",
                          table.lines().name()),
      .remedies = {{"missing", "-1", "takes it so"}, {"missing", "''", "takes it as a cost"}}});
}

void complete_triangle(const CityTable& table, std::optional<InstanceFormat> format,
                       std::vector<double>& costs) {
  const std::size_t size = table.rows().size();
  const EmptyHalf half = empty_half_of(costs, size);
  const std::string& file = table.lines().name();
  if (half == EmptyHalf::none && format == InstanceFormat::triangle)
    fail("{}: the matrix is no triangle, since neither half has only gaps or only zeros", file);
  if (half == EmptyHalf::zeros && !format) {
    throw Error(Notice{
        .code = "zero-half",
        .text = fmt::format("{}: one half of the matrix has only zeros, which may be costs or may "
                            "stand for those of the other half",
                            file),
        .remedies = {{"format", "triangle", "mirrors the other half"},
                     {"format", "matrix", "takes them as costs"}}});
  }
  if (half == EmptyHalf::gaps || format == InstanceFormat::triangle) mirror_triangle(costs, size);
}

}  // namespace

Tsp read_cost_table(const CityTable& table, std::size_t labels,
                    std::optional<InstanceFormat> format) {
  const std::size_t size = table.rows().size();
  if (table.width() != size + labels) {
    fail("{}: a matrix of costs must be square, but has {}", table.lines().name(),
         table.describe_shape(labels));
  }
  for (std::size_t row = 0; row < size; ++row) table.check_width(row, table.width());

  Tsp problem;
  problem.names = matrix_city_names(table, labels);
  problem.costs.assign(size * size, HUGE_VAL);
  const std::vector<std::size_t> cities = cities_of_columns(table, labels, problem.names);
  for (std::size_t c = 0; c < size; ++c) {
    const std::size_t to = cities[c];
    for (std::size_t from = 0; from < size; ++from) {
      if (from != to) problem.costs[from * size + to] = cost_in_cell(table, from, labels + c);
    }
  }
  check_minus_ones(table, problem.costs);
  complete_triangle(table, format, problem.costs);
  std::ranges::replace_if(
      problem.costs, [](double cost) { return std::isnan(cost); }, HUGE_VAL);
  return problem;
}

}  // namespace lasius::detail
