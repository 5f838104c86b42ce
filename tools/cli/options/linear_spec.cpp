#include "options/linear_spec.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <optional>
#include <string_view>

namespace lasius::cli {
namespace {

class RelationReader {
 public:
  RelationReader(const Value& spec, const Space& space)
      : spec_(spec), space_(space), rest_(spec.text) {}

  std::vector<LinearConstraint> read() {
    std::vector<LinearConstraint> constraints;
    std::vector<double> left = read_sum();
    while (constraints.empty() || !is_done()) {
      const bool at_most = take("<=");
      const bool at_least = !at_most && take(">=");
      if (!at_most && !at_least && !take("==") && !take("=")) refuse();
      std::vector<double> right = read_sum();
      std::ranges::transform(left, right, left.begin(), std::minus{});
      const double limit = -left.back();
      left.pop_back();
      constraints.push_back({left, at_most ? -HUGE_VAL : limit, at_least ? HUGE_VAL : limit});
      left = right;
    }
    return constraints;
  }

 private:
  [[noreturn]] void refuse() const {
    spec_.reject("sums of variables with <=, >= or = between, like 'x + 2*y <= 10'");
  }

  bool is_done() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return rest_.empty();
  }

  bool take(std::string_view text) {
    if (is_done() || !rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  /// The longest name wins, since one may hold a minus sign or begin another.
  std::optional<std::size_t> take_variable() {
    if (is_done()) return std::nullopt;
    const auto longest = std::ranges::max_element(space_, {}, [&](const Variable& variable) {
      return rest_.starts_with(variable.name()) ? variable.name().size() : 0;
    });
    if (longest == space_.end() || !take(longest->name())) return std::nullopt;
    return longest - space_.begin();
  }

  std::optional<double> take_number() {
    if (is_done()) return std::nullopt;
    double number = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
    if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
    rest_ = {end, rest_.end()};
    return number;
  }

  /// A weight for each variable, and then the constant.
  std::vector<double> read_sum() {
    std::vector<double> weights(space_.size() + 1);
    for (bool is_first = true;; is_first = false) {
      const bool is_negative = take("-");
      if (!is_negative && !take("+") && !is_first) return weights;
      std::optional<std::size_t> variable = take_variable();
      std::optional<double> factor = 1;
      if (variable && take("*")) {
        factor = take_number();
      } else if (!variable) {
        factor = take_number();
        const bool has_star = take("*");
        variable = take_variable();
        if (has_star && !variable) refuse();
      }
      if (!factor) refuse();
      weights[variable.value_or(space_.size())] += is_negative ? -*factor : *factor;
    }
  }

  const Value& spec_;
  const Space& space_;
  std::string_view rest_;
};

}  // namespace

std::vector<LinearConstraint> read_linear_constraints(const Value& spec, const Space& space) {
  return RelationReader(spec, space).read();
}

}  // namespace lasius::cli
