#include "learners/common/monotone.hpp"

#include <algorithm>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {

std::vector<int> directions_of(const Monotone& monotone, const Schema& schema,
                               std::optional<std::size_t> positive) {
  std::vector<int> directions(schema.inputs.size());
  if (monotone.empty()) return directions;
  if (schema.target.labels.size() > 2) {
    fail<OptionError>("increasing and decreasing need a number or two classes, and {} has {}",
                      in_quotes(schema.target.name), schema.target.labels.size());
  }
  const auto mark = [&](std::string_view option, const std::string& name, int direction) {
    const std::optional<std::size_t> input = find_named(schema.inputs, name);
    require(input && schema.inputs[*input].holds_numbers(), option, in_quotes(name),
            "the name of an input that holds numbers or times");
    if (directions[*input] == -direction)
      fail<OptionError>("{} is both increasing and decreasing", in_quotes(name));
    directions[*input] = direction;
  };
  const int upward = positive == 0U ? -1 : 1;
  for (const std::string& name : monotone.increasing) mark("increasing", name, upward);
  for (const std::string& name : monotone.decreasing) mark("decreasing", name, -upward);
  return directions;
}

/// A trend ends at its reach, and one that grows with the answer can turn it around.
void keep_monotone(std::span<const int> directions, std::vector<Trend>& trends) {
  if (std::ranges::count(directions, 0) == std::ssize(directions)) return;
  for (Trend& trend : trends) {
    trend.growth = 0;
    if (directions[trend.input] == 0) continue;
    trend.doubt = std::hypot(trend.doubt, trend.slope);
    trend.slope = 0;
  }
}

}  // namespace lasius::detail
