#include "lasius/internal/triangle.hpp"

#include <cmath>

namespace lasius {
namespace {

struct MatrixHalves {
  EmptyHalf lower = EmptyHalf::none;
  EmptyHalf upper = EmptyHalf::none;
};

/// What fills the cells at `a` * `a_step` + `b` * `b_step`, for all `b` below `a`.
EmptyHalf filling_of_half(std::span<const double> costs, std::size_t cities, std::size_t a_step,
                          std::size_t b_step) {
  bool all_gaps = true;
  bool all_zeros = true;
  for (std::size_t a = 1; a < cities && (all_gaps || all_zeros); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double cost = costs[a * a_step + b * b_step];
      all_gaps = all_gaps && std::isnan(cost);
      all_zeros = all_zeros && cost == 0;
    }
  }
  if (all_gaps) return EmptyHalf::gaps;
  return all_zeros ? EmptyHalf::zeros : EmptyHalf::none;
}

/// At most one half counts as empty: if one has gaps, the other's zeros are costs.
MatrixHalves halves_of(std::span<const double> costs, std::size_t cities) {
  const EmptyHalf lower = filling_of_half(costs, cities, cities, 1);
  const EmptyHalf upper = filling_of_half(costs, cities, 1, cities);
  if (lower == upper) return {};
  if (lower == EmptyHalf::gaps || upper == EmptyHalf::none) return {.lower = lower};
  return {.upper = upper};
}

}  // namespace

EmptyHalf empty_half_of(std::span<const double> costs, std::size_t cities) {
  const MatrixHalves halves = halves_of(costs, cities);
  return halves.lower == EmptyHalf::none ? halves.upper : halves.lower;
}

void mirror_triangle(std::span<double> costs, std::size_t cities) {
  const MatrixHalves halves = halves_of(costs, cities);
  for (std::size_t row = 1; row < cities; ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      double& below = costs[row * cities + column];
      double& above = costs[column * cities + row];
      if (halves.lower != EmptyHalf::none) below = above;
      if (halves.upper != EmptyHalf::none) above = below;
    }
  }
}

}  // namespace lasius
