#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "program/program.hpp"

// The corrections that a model applies to the mean of its members.
namespace lasius::detail {

/// An output is its factor times the members' answer, plus its constant. A number then takes the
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

  void lower(bool rises_are_shares, Program& program) const;

  /// Whether this number is near the end of its input, or a trend goes on as far.
  [[nodiscard]] bool follows(std::size_t input, double number) const;
};

}  // namespace lasius::detail
