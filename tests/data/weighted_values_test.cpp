#include "data/weighted_values.hpp"

#include <cmath>

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("values sort as a stable sort has them, whatever their signs and sizes") {
  using detail::WeightedValue;
  detail::Random random(1);
  std::vector<WeightedValue> values;
  for (int round = 0; round < 300; ++round) {
    const double sign = random.below(2) == 0 ? 1 : -1;
    const double any_size = std::exp(1'400 * random.uniform() - 700);
    for (const double size : {0.0, 5e-324, HUGE_VAL, any_size, 1 + 1e-12 * random.uniform()})
      values.push_back({sign * size, static_cast<double>(values.size())});
  }
  std::vector<WeightedValue> wanted = values;
  std::ranges::stable_sort(wanted, {}, &WeightedValue::value);
  detail::sort_by_value(values);
  CHECK(std::ranges::equal(values, wanted, {}, &WeightedValue::weight, &WeightedValue::weight));
}

}  // namespace
}  // namespace lasius::test
