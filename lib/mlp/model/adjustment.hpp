#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "data/input_cells.hpp"

// What a model makes of the mean of its networks.
namespace lasius::detail {

/// A straight line that begins at one value of a numeric input, and goes one way from there.
struct Trend {
  std::size_t input = 0;
  double start = 0;
  double side = 1;   ///< 1 if it goes up the input's values, and -1 if it goes down.
  double reach = 0;  ///< A number that is further from the start is taken for a stray.
  double slope = 0;  ///< The rise for a distance of 1. It is 0 where the rows support none.
  double doubt = 0;  ///< The standard error of that slope.
  /// The slope is steeper by this much for each unit that the networks' answer is above `level`.
  double growth = 0;
  double level = 0;

  /// 0 for a gap, and on the other side of the start.
  [[nodiscard]] double distance_of(double number) const {
    const double distance = side * (number - start);
    return distance > 0 ? distance : 0;
  }

  [[nodiscard]] bool is_flat() const { return slope == 0 && growth == 0; }

  [[nodiscard]] double rise_at(double number, double answer) const {
    const double distance = distance_of(number);
    return distance <= reach ? (slope + growth * (answer - level)) * distance : 0;
  }
};

/// A rise is added to a prediction. Under a logarithmic loss it is a share of the prediction, which
/// then stays above 0.
double with_rise(double prediction, double rise, bool is_share);

/// An output is its factor times the networks' answer, plus its constant. A number then takes the
/// rise of the trends, and the outputs of classes are scaled to sum to 1.
struct Adjustment {
  std::vector<double> factors{};  ///< One for each output, like the constants; or none.
  std::vector<double> constants{};
  std::vector<Trend> trends{};

  /// Outputs that had no factor and constant stay as they are.
  void resize(std::size_t outputs) {
    factors.resize(outputs, 1);
    constants.resize(outputs, 0);
  }

  /// Applies the factors and the constants to the networks' answers for one row.
  void rescale(std::span<double> answers) const;

  [[nodiscard]] double rise_of(const InputCells& cells, std::size_t row, double answer) const;
  /// The standard error of that rise.
  [[nodiscard]] double doubt_of(const InputCells& cells, std::size_t row) const;
  /// Whether this number is near the end of its input, or a trend goes on as far.
  [[nodiscard]] bool follows(std::size_t input, double number) const;
};

}  // namespace lasius::detail
