#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "continuous/search/box.hpp"
#include "lasius/space.hpp"

namespace lasius::detail {

/// Translates between the values of a space and the coordinates of its box: a log variable's
/// logarithm, an ordered variable's index, and a real number for each whole one.
class Codec {
 public:
  /// Throws OptionError for a space without variables, or with a bad condition.
  explicit Codec(Space space);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] std::size_t size() const { return space_.size(); }
  [[nodiscard]] Box<double> box() const;

  /// The coordinates of a point, from which `decode` gives the very same values back for the
  /// variables that apply. Throws OptionError for an illegal value.
  std::vector<double> encode(std::span<const double> values);
  void decode(const double* coordinates, double* values) const;
  /// Unset if the value is illegal.
  [[nodiscard]] std::optional<double> coordinate_of(std::size_t j, double value) const;
  /// Turns a gradient by the values into one by the coordinates.
  void pull_back(const double* values, double* gradient) const;

 private:
  [[nodiscard]] double decode(std::size_t j, double coordinate) const;

  [[nodiscard]] Range coordinate_range(std::size_t j) const;
  [[nodiscard]] ConditionalDimension conditional(std::size_t j) const;

  Space space_;
  std::vector<ConditionalDimension> conditional_;
  std::vector<DiscreteDimension> discrete_;  ///< For each variable, and void for a continuous one.
  std::vector<std::size_t> not_real_;
  std::vector<Range> bounds_;
  /// For each log variable, values that exp(log(x)) must hit exactly, by their logarithms.
  std::vector<std::map<double, double>> anchors_;
};

}  // namespace lasius::detail
