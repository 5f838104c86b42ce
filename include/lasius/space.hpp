#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/error.hpp"

// The variables of a continuous search. These types are immutable values.
namespace lasius {

/// A closed interval.
struct Range {
  double lower = 0;
  double upper = 0;

  bool operator==(const Range&) const = default;
};

/// Holds when the named discrete variable has one of these values. A label is given by its index.
struct Condition {
  std::string variable{};
  std::vector<double> values{};

  bool operator==(const Condition&) const = default;
};

/// One variable. Each factory throws OptionError, naming the variable, if it has no legal value.
class LASIUS_API Variable {
 public:
  enum class Kind { real, log, integer, ordered, categorical, log_integer };

  /// Any number from `lower` to `upper`, which must be finite.
  static Variable real(std::string name, double lower, double upper);
  /// A real variable whose first values are drawn from `start`; the bounds may be infinite.
  static Variable real(std::string name, double lower, double upper, Range start);

  /// A positive number that is searched by its logarithm, for a range over orders of magnitude.
  static Variable log(std::string name, double lower, double upper);
  /// A whole number from `lower` to `upper`.
  static Variable integer(std::string name, double lower, double upper);
  /// A positive whole number that is searched by its logarithm.
  static Variable log_integer(std::string name, double lower, double upper);
  /// One of these numbers, each a step from the next in size.
  static Variable ordered(std::string name, std::vector<double> values);
  /// One of these labels, in no order. Points hold its index.
  static Variable categorical(std::string name, std::vector<std::string> labels);

  /// A copy that applies only while the condition holds and the condition's own variable applies.
  /// Otherwise the objective always gets the value in the middle of its range.
  [[nodiscard]] Variable when(Condition condition) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] Range bounds() const { return bounds_; }
  [[nodiscard]] Range start() const { return start_; }
  /// The values of an ordered variable, ascending; else empty.
  [[nodiscard]] const std::vector<double>& values() const { return values_; }
  /// The labels of a categorical variable; else empty.
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] const std::optional<Condition>& condition() const { return condition_; }

  bool operator==(const Variable&) const = default;

 private:
  Variable(std::string name, Kind kind, Range bounds, Range start);

  std::string name_;
  Kind kind_;
  Range bounds_;
  Range start_;
  std::vector<double> values_;
  std::vector<std::string> labels_;
  std::optional<Condition> condition_;
};

/// The variables, in the order in which the objective receives them.
using Space = std::vector<Variable>;

/// Whether the variable with this index applies at a point. Throws OptionError for a bad condition.
LASIUS_API bool applies(const Space& space, std::size_t index, std::span<const double> point);

/// Holds the sum of weight x value from `lower` to `upper`, which are equal for an equality.
struct LinearConstraint {
  std::vector<double> weights{};  ///< One for each variable; 0 for labels and under conditions.
  double lower = -std::numeric_limits<double>::infinity();
  double upper = std::numeric_limits<double>::infinity();

  bool operator==(const LinearConstraint&) const = default;
};

/// Shorthand for a space of real variables, named x1, x2 and so on.
class LASIUS_API Bounds {
 public:
  /// Throws OptionError if the lengths differ or a pair is not a finite interval.
  Bounds(const std::vector<double>& lower, const std::vector<double>& upper);
  /// The same interval in each dimension.
  static Bounds cube(std::size_t dimensions, double lower, double upper);

  operator Space() const { return space_; }

 private:
  Space space_;
};

}  // namespace lasius
