#include "learners/dense/encoding.hpp"

#include "support/support.hpp"

namespace lasius::test {
namespace {

using Floats = std::vector<float>;

/// The inputs of one row, by an encoding fitted to the first three.
Floats encoded(const Dataset& data, std::size_t row, Scaling scaling) {
  const std::vector<std::size_t> training{0, 1, 2};
  const std::vector<Column> columns = detail::inputs_of(data);
  const detail::InputCells cells(columns, data);
  const detail::Encoding encoding =
      detail::fit_encoding(cells, training, detail::RowWeights(data), scaling);
  Floats inputs(detail::width_of(encoding));
  detail::encode(encoding, cells, {&row, 1}, inputs.data(), 1);
  return inputs;
}

TEST_CASE("scales and fills come from the training rows alone") {
  const Dataset data = table("x,k,y\n2,b,p\n4,b,q\n12,a,p\n,,q\n22,a,p\n1000,a,q\n");
  CHECK(encoded(data, 1, Scaling::unit_interval) == Floats{0.2F, 0, 1});
  CHECK(encoded(data, 3, Scaling::unit_interval) == Floats{0.4F, 0, 1});
  CHECK(encoded(data, 4, Scaling::unit_interval) == Floats{2, 1, 0});
  CHECK(encoded(data, 2, Scaling::standard)[0] == Approx(6 / std::sqrt(56.0 / 3)));
}

TEST_CASE("a column that is constant or missing in training encodes as 0") {
  const Dataset data = table("same,none,y\n5,,p\n5,,q\n5,,p\n9,3,q\n");
  CHECK(encoded(data, 3, Scaling::unit_interval) == Floats{0, 0});
  CHECK(encoded(data, 3, Scaling::standard) == Floats{0, 0});
}

}  // namespace
}  // namespace lasius::test
