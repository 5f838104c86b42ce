#include "data/splits.hpp"

#include <set>

#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("folds test each row once, with equal shares of each class") {
  const Dataset data = read_dataset(sample("diabetes.arff"));
  const detail::RowGroups groups(data, detail::all_rows(data), 1);
  std::multiset<std::size_t> tested;
  for (std::size_t fold = 0; fold < 10; ++fold) {
    const detail::Split split = groups.split(groups.assign(10), fold);
    tested.insert(split.test.begin(), split.test.end());
    CHECK(split.train.size() + split.test.size() == 768);
    CHECK(std::ranges::find_first_of(split.train, split.test) == split.train.end());
    CHECK(std::ranges::count_if(
              split.test, [&](std::size_t row) { return data.target().values[row] == 0; }) == 50);
    CHECK((split.test.size() == 76 || split.test.size() == 77));
  }
  CHECK(std::ranges::equal(tested, detail::all_rows(data)));
}

TEST_CASE("a group, and the copies of a row, stay in one fold") {
  const Dataset data = table("g,x,y\na,1,p\nb,2,p\na,3,q\nb,4,q\n,5,p\n,6,q\n", {.group = "g"});
  const std::vector<std::size_t> rows{0, 1, 2, 3, 4, 5, 4};
  const detail::RowGroups groups(data, rows, 1);
  REQUIRE(groups.size() == 4);
  std::set<std::vector<std::size_t>> folds;
  for (std::size_t fold = 0; fold < 4; ++fold)
    folds.insert(groups.split(groups.assign(4), fold).test);
  CHECK(folds == std::set<std::vector<std::size_t>>{{0, 2}, {1, 3}, {4, 4}, {5}});
}

}  // namespace
}  // namespace lasius::test
