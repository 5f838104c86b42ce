#include "evaluation/procedure.hpp"

#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Predicts the target of the training row whose x is nearest; the first wins a tie.
detail::Learnt nearest_neighbour(const Dataset& data, detail::Rows rows,
                                 const RunOptions& /*run*/) {
  return {.outputs = [data, known = std::vector(rows.begin(), rows.end())](detail::Rows test) {
    const std::vector<double>& x = data.column("x").values;
    std::vector<double> outputs;
    for (const std::size_t row : test) {
      const auto distance = [&](std::size_t other) { return std::abs(x[other] - x[row]); };
      outputs.push_back(data.target().values[std::ranges::min(known, std::less{}, distance)]);
    }
    return outputs;
  }};
}

TEST_CASE("cross-validation measures any procedure") {
  const Dataset data = table("x,y\n0,0.5\n1,1.5\n3,3.5\n7,7.5\n");
  const Report report = detail::cross_validate(data, {.fit = nearest_neighbour}, {.folds = 4});
  CHECK(report.mae.mean == Approx((1.0 + 1 + 2 + 4) / 4));
}

}  // namespace
}  // namespace lasius::test
