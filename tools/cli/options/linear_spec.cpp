#include "options/linear_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <optional>
#include <string_view>

namespace lasius::cli {
namespace {

/// A weight for each variable, and then the constant.
using LinearSum = std::vector<double>;

bool is_constant(const LinearSum& sum) {
  return std::all_of(sum.begin(), sum.end() - 1, std::logical_not{});
}

LinearSum times(LinearSum sum, double factor) {
  for (double& weight : sum) weight *= factor;
  return sum;
}

class RelationReader {
 public:
  RelationReader(const Value& spec, const Space& space)
      : spec_(spec), space_(space), rest_(spec.text) {}

  std::vector<LinearConstraint> read() {
    std::vector<LinearConstraint> constraints;
    LinearSum left = read_sum();
    while (constraints.empty() || !is_done()) {
      const bool at_most = take("<=");
      const bool at_least = !at_most && take(">=");
      if (!at_most && !at_least && !take("==") && !take("=")) refuse("<=, >= or =");
      LinearSum right = read_sum();
      std::ranges::transform(left, right, left.begin(), std::minus{});
      const double limit = -left.back();
      left.pop_back();
      constraints.push_back({left, at_most ? -HUGE_VAL : limit, at_least ? HUGE_VAL : limit});
      left = right;
    }
    return constraints;
  }

 private:
  [[noreturn]] void refuse(std::string_view wanted) const {
    const std::string place = rest_.empty() ? "its end" : fmt::format("'{}'", rest_);
    spec_.reject(fmt::format("linear, like 'x + 2*y <= 10'; {} is due at {}", wanted, place));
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

  double read_number() {
    double number = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
    if (error != std::errc() || !std::isfinite(number)) refuse("a number or a declared variable");
    const std::string_view from_exponent =
        rest_.substr(std::min(rest_.find_first_of("eE"), rest_.size()));
    const auto is_named = [&](const Variable& own) {
      return from_exponent.starts_with(own.name());
    };
    if (from_exponent.begin() < end && std::ranges::any_of(space_, is_named))
      refuse("a * before the variable, or a number without an exponent,");
    rest_ = {end, rest_.end()};
    return number;
  }

  // NOLINTBEGIN(misc-no-recursion): brackets nest, to a limited depth
  LinearSum read_factor() {
    constexpr int deepest = 20;
    LinearSum sum(space_.size() + 1);
    if (const std::optional<std::size_t> variable = take_variable()) {
      sum[*variable] = 1;
    } else if (depth_ < deepest && take("(")) {
      ++depth_;
      sum = read_sum();
      --depth_;
      if (!take(")")) refuse("a closing bracket");
    } else {
      const double number = read_number();
      sum[take_variable().value_or(space_.size())] = number;  // as in 2x
    }
    return sum;
  }

  LinearSum read_product() {
    LinearSum product = take("-") ? times(read_factor(), -1) : read_factor();
    while (true) {
      const bool divides = take("/");
      if (!divides && !take("*")) return product;
      const std::string_view from_factor = rest_;
      LinearSum factor = take("-") ? times(read_factor(), -1) : read_factor();
      if (!divides && is_constant(product)) std::swap(product, factor);
      if (!is_constant(factor) || (divides && factor.back() == 0)) {
        rest_ = from_factor;
        refuse(divides ? "a number other than 0" : "a number");
      }
      product = times(product, divides ? 1 / factor.back() : factor.back());
    }
  }

  LinearSum read_sum() {
    take("+");
    LinearSum sum = read_product();
    while (take("+") || rest_.starts_with('-'))
      std::ranges::transform(sum, read_product(), sum.begin(), std::plus{});
    return sum;
  }
  // NOLINTEND(misc-no-recursion)

  const Value& spec_;
  const Space& space_;
  std::string_view rest_;
  int depth_ = 0;  ///< Of brackets.
};

}  // namespace

std::vector<LinearConstraint> read_linear_constraints(const Value& spec, const Space& space) {
  return RelationReader(spec, space).read();
}

}  // namespace lasius::cli
