#include "continuous/codec.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "continuous/conditions.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

using Kind = Variable::Kind;

bool is_continuous(const Variable& variable) {
  return variable.kind() == Kind::real || variable.kind() == Kind::log;
}

/// For a variable that is not continuous.
DiscreteDimension discrete_dimension(const Space& space, std::size_t j) {
  const Variable& variable = space[j];
  const Range indices{0, static_cast<double>(variable.values().size()) - 1};
  return {.index = j,
          .ordered = variable.kind() != Kind::categorical,
          .wholes = variable.kind() == Kind::ordered ? indices : variable.bounds(),
          .logarithmic = variable.kind() == Kind::log_integer,
          .listed = variable.values()};
}

}  // namespace

Codec::Codec(Space space) : space_(std::move(space)), anchors_(space_.size()) {
  require(!space_.empty(), "the number of variables", 0, "at least 1");
  for (std::size_t j = 0; j < size(); ++j) {
    const auto [lower, upper] = bounds_.emplace_back(space_[j].bounds());
    discrete_.push_back(discrete_dimension(space_, j));
    if (space_[j].kind() != Kind::real) not_real_.push_back(j);
    if (space_[j].kind() == Kind::log)
      anchors_[j] = {{std::log(lower), lower}, {std::log(upper), upper}};
  }
  for (std::size_t j = 0; j < size(); ++j) {
    if (space_[j].condition()) conditional_.push_back(conditional(j));
  }
}

ConditionalDimension Codec::conditional(std::size_t j) const {
  const Range range = coordinate_range(j);
  ConditionalDimension dimension{.index = j, .resting = std::midpoint(range.lower, range.upper)};
  for (const auto& [index, values] : conditions_on(space_, j)) {
    const Variable& parent = space_[index];
    if (is_continuous(parent)) {
      fail<OptionError>(
          "variable '{}' depends on '{}', but that must be whole, ordered or categorical",
          space_[j].name(), parent.name());
    }
    auto& required = dimension.requirements.emplace_back();
    required.parent = discrete_[index];
    for (const double value : values) {
      const std::optional<double> coordinate = coordinate_of(index, value);
      if (!coordinate) {
        fail<OptionError>("a condition has {} for '{}', which is not one of its values", value,
                          parent.name());
      }
      required.wholes.push_back(required.parent.whole_at(*coordinate));
    }
  }
  return dimension;
}

/// The range in which the first values are drawn, in the box's coordinates.
Range Codec::coordinate_range(std::size_t j) const {
  const Variable& variable = space_[j];
  const Range start = variable.start();
  if (variable.kind() == Kind::real) return start;
  if (variable.kind() == Kind::log) return {std::log(start.lower), std::log(start.upper)};
  const DiscreteDimension& dimension = discrete_[j];
  const auto [lowest, highest] = dimension.wholes;
  const double margin = lowest < highest ? 0.5 : 0;  // so that the end values get their room too
  return {dimension.coordinate_of(lowest - margin), dimension.coordinate_of(highest + margin)};
}

Box<double> Codec::box() const {
  Box<double> box(size());
  for (std::size_t j = 0; j < size(); ++j) {
    const Variable& variable = space_[j];
    const Range range = coordinate_range(j);
    const Range bounds = variable.kind() == Kind::real ? variable.bounds() : range;
    const double step_scale = (range.upper - range.lower) / steps_a_width;
    box.set(j, bounds, range, is_continuous(variable) ? step_scale : 0);
    if (!is_continuous(variable) && range.lower < range.upper) box.mark(discrete_[j]);
  }
  for (const ConditionalDimension& dimension : conditional_) box.mark(dimension);
  return box;
}

std::optional<double> Codec::coordinate_of(std::size_t j, double value) const {
  const Variable& variable = space_[j];
  const bool inside = value >= bounds_[j].lower && value <= bounds_[j].upper &&
                      std::abs(value) <= largest_coordinate<double>;
  if (!inside) return std::nullopt;
  if (variable.kind() == Kind::log) return std::log(value);
  double coordinate = variable.kind() == Kind::log_integer ? std::log(value) : value;
  if (variable.kind() == Kind::ordered) {
    const auto& listed = variable.values();
    coordinate = static_cast<double>(std::ranges::find(listed, value) - listed.begin());
  }
  if (decode(j, coordinate) != value) return std::nullopt;
  return coordinate;
}

std::vector<double> Codec::encode(std::span<const double> values) {
  if (values.size() != size()) {
    fail<OptionError>("a point has {} values, but there are {} variables", values.size(), size());
  }
  std::vector<double> coordinates;
  for (std::size_t j = 0; j < size(); ++j) {
    const std::optional<double> coordinate = coordinate_of(j, values[j]);
    if (!coordinate) {
      fail<OptionError>("a point has {} for '{}', which is not one of its values in [{}, {}]",
                        values[j], space_[j].name(), bounds_[j].lower, bounds_[j].upper);
    }
    coordinates.push_back(*coordinate);
    if (space_[j].kind() == Kind::log) anchors_[j].emplace(*coordinate, values[j]);
  }
  return coordinates;
}

double Codec::decode(std::size_t j, double coordinate) const {
  const Variable& variable = space_[j];
  if (variable.kind() == Kind::real) return coordinate;
  if (variable.kind() == Kind::log) {
    if (const auto anchor = anchors_[j].find(coordinate); anchor != anchors_[j].end())
      return anchor->second;
    const double value = std::exp(coordinate);
    return value > bounds_[j].lower ? std::min(value, bounds_[j].upper) : bounds_[j].lower;
  }
  return discrete_[j].value_of(discrete_[j].whole_at(coordinate));
}

void Codec::decode(const double* coordinates, double* values) const {
  std::copy_n(coordinates, size(), values);
  for (const std::size_t j : not_real_) values[j] = decode(j, coordinates[j]);
  for (const ConditionalDimension& dimension : conditional_) {
    if (!dimension.applies_at(coordinates))
      values[dimension.index] = decode(dimension.index, dimension.resting);
  }
}

void Codec::pull_back(const double* values, double* gradient) const {
  for (const std::size_t j : not_real_) {
    const Kind kind = space_[j].kind();
    if (kind == Kind::log || (kind == Kind::log_integer && gradient[j] != 0)) {
      gradient[j] *= values[j];
    } else if (kind == Kind::categorical || gradient[j] == 0) {
      gradient[j] = std::numeric_limits<double>::quiet_NaN();  // no hint, so the step is plain
    }
  }
}

}  // namespace lasius::detail
