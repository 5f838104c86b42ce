#include "lasius/space.hpp"

#include <utility>

#include "continuous/box.hpp"
#include "core/checks.hpp"

namespace lasius {

using detail::fail;

Variable::Variable(std::string name, Range bounds, Range start)
    : name_(std::move(name)), bounds_(bounds), start_(start) {
  constexpr double largest = detail::largest_coordinate<double>;
  if (!(bounds.lower <= bounds.upper)) {
    fail<OptionError>(
        "variable '{}' has bounds [{}, {}], but the lower must not be above the upper", name_,
        bounds.lower, bounds.upper);
  }
  if (!(start.lower >= -largest && start.upper <= largest)) {
    fail<OptionError>(
        "variable '{}' starts in [{}, {}], but needs finite bounds or a finite start "
        "range, within 1e300",
        name_, start.lower, start.upper);
  }
  if (!(bounds.lower <= start.lower && start.lower <= start.upper && start.upper <= bounds.upper)) {
    fail<OptionError>(
        "variable '{}' starts in [{}, {}], but that must be an interval within [{}, {}]", name_,
        start.lower, start.upper, bounds.lower, bounds.upper);
  }
}

Variable Variable::real(std::string name, double lower, double upper) {
  return real(std::move(name), lower, upper, {lower, upper});
}

Variable Variable::real(std::string name, double lower, double upper, Range start) {
  return {std::move(name), {lower, upper}, start};
}

Bounds::Bounds(const std::vector<double>& lower, const std::vector<double>& upper) {
  if (lower.size() != upper.size()) {
    fail<OptionError>("there are {} lower bounds and {} upper bounds, but they must pair up",
                      lower.size(), upper.size());
  }
  for (std::size_t j = 0; j < lower.size(); ++j) {
    space_.push_back(Variable::real(fmt::format("x{}", j + 1), lower[j], upper[j]));
  }
}

Bounds Bounds::cube(std::size_t dimensions, double lower, double upper) {
  return {std::vector(dimensions, lower), std::vector(dimensions, upper)};
}

}  // namespace lasius
