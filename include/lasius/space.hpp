#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

#include "lasius/error.hpp"

// The variables of a continuous search. These types are immutable values.
namespace lasius {

/// A closed interval.
struct Range {
  double lower = 0;
  double upper = 0;
};

/// One variable. Each factory throws OptionError, naming the variable, if it has no legal value.
class LASIUS_API Variable {
 public:
  /// Any number from `lower` to `upper`, which must be finite.
  static Variable real(std::string name, double lower, double upper);
  /// The same, with first values drawn from `start`; the bounds may then be infinite.
  static Variable real(std::string name, double lower, double upper, Range start);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Range bounds() const { return bounds_; }
  [[nodiscard]] Range start() const { return start_; }

 private:
  Variable(std::string name, Range bounds, Range start);

  std::string name_;
  Range bounds_;
  Range start_;
};

/// The variables, in the order in which the objective receives them.
using Space = std::vector<Variable>;

/// Shorthand for a space of real variables, named x1, x2 and so on.
class LASIUS_API Bounds {
 public:
  /// Throws OptionError if the lengths differ or a pair is not a finite interval.
  Bounds(const std::vector<double>& lower, const std::vector<double>& upper);
  /// The same interval in each dimension.
  static Bounds cube(std::size_t dimensions, double lower, double upper);

  operator const Space&() const { return space_; }

 private:
  Space space_;
};

}  // namespace lasius
