#include "learners/design/shares.hpp"

#include "core/parallel.hpp"
#include "learners/design/chosen_designs.hpp"
#include "support/noisy_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("a blend mixes designs whose errors cancel, and leaves a poor one out") {
  const Dataset data = product_table(400, 0);
  const std::vector<std::size_t> rows = detail::all_rows(data);
  detail::Workers(2).run([&] {
    const detail::DesignTask task(data, rows, {.designs = 3});
    const auto missing_by = [&](double miss) {
      detail::FoldOutputs outputs(4);
      for (const std::size_t row : rows) {
        outputs[row % 4].rows.push_back(row);
        outputs[row % 4].outputs.push_back(data.target().values[row] + miss);
      }
      return outputs;
    };
    const std::vector designs{missing_by(5), missing_by(0.1), missing_by(-0.2)};
    const std::vector<double> shares = detail::blend_shares(task, designs);
    CHECK(shares[0] == 0);
    CHECK(shares[1] == Approx(2.0 / 3));
    CHECK(shares[2] == Approx(1.0 / 3));
  });
}

TEST_CASE("networks are divided by the shares") {
  const std::vector shares{0.6, 0.3, 0.1};
  CHECK(detail::apportion(shares, 10) == std::vector<std::size_t>{6, 3, 1});
  CHECK(detail::apportion(shares, 1) == std::vector<std::size_t>{1, 0, 0});
}

}  // namespace
}  // namespace lasius::test
