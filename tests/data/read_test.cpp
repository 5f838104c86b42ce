#include <cmath>

#include "support/support.hpp"

namespace lasius::test {
namespace {

using Labels = std::vector<std::string>;
using Values = std::vector<double>;

TEST_CASE("the sample tables are read with their types and gaps") {
  const Dataset iris = read_dataset(sample("iris.arff"));
  CHECK(iris.rows() == 150);
  CHECK(iris.inputs() == 4);
  CHECK(iris.target().labels.size() == 3);
  CHECK(iris.column("1").values[0] == 5.1);
  const Dataset labor = read_dataset(sample("labor.arff"));
  CHECK(labor.rows() == 57);
  CHECK(labor.inputs() == 29);
  CHECK(std::isnan(labor.columns()[2].values[0]));
}

TEST_CASE("CSV cells may be empty, quoted, or span lines") {
  const Dataset data = table("a,b,y\n,1,p\n2,\"a, b\",q\n3,\"two\nlines \"\"x\"\"\",p\n");
  CHECK(std::isnan(data.column("a").values[0]));
  CHECK(data.column("b").labels == Labels{"1", "a, b", "two\nlines \"x\""});
  CHECK(data.target().values == Values{0, 1, 0});
}

TEST_CASE("a table reads the same however it was saved") {
  for (const char* text :
       {"x,y\n1.5,a\n2,b\n", "x;y\r\n1.5;a\r\n2;b", "\xef\xbb\xbfx\ty\n1.5\ta\n\n2\tb\n\n",
        "x | y\r1.5 | a\r2 | b\r", "x   y\n1.5 a\n  2 b\n"}) {
    const Dataset data = table(text);
    CHECK(data.column("x").values == Values{1.5, 2});
    CHECK(data.target().labels == Labels{"a", "b"});
  }
  CHECK(table("1.5,a\n2,b\n").rows() == 2);
}

TEST_CASE("options choose the target, the task and the ignored columns") {
  const char* text = "id,y,x\n1,0,0.5\n2,1,0.7\n";
  CHECK(table(text).task() == Task::regression);
  CHECK(table(text, {.target = "Y"}).task() == Task::classification);
  CHECK(table(text, {.target = "2", .task = Task::regression}).task() == Task::regression);
  CHECK(table(text, {.ignore = {"id", "x"}}).roles().target == "y");
  CHECK(table(text, {.categorical = {"id"}}).inputs() == 3);
  check_throws<OptionError>("'id', 'y', 'x'", [&] { table(text, {.target = "z"}); });
}

TEST_CASE("ARFF tells a quoted ? from a gap, and fills in sparse rows") {
  const Dataset data = table(
      "% note\n@RELATION r\n@attribute 'my x' REAL\n@attribute k { A, B, '?'}\n"
      "@attribute y {no,\"class A\"}\n@data\n1,'?',no\n2,?,no\n{2 \"class A\"}\n");
  const Column& k = data.column("k");
  CHECK(k.labels == Labels{"A", "B", "?"});
  CHECK(k.values[0] == 2);
  CHECK(std::isnan(k.values[1]));
  CHECK(k.values[2] == 0);
  CHECK(data.column("my x").values == Values{1, 2, 0});
  CHECK(data.target().values == Values{0, 0, 1});
}

TEST_CASE("a bad table is refused with its file, line and column") {
  check_throws("table.csv: line 3: column 1 ('x'): '12..5'",
               [] { table("x,y\n1,a\n12..5,b\n3,a\n"); });
  check_throws("table.csv: line 3: the row has 1 cell", [] { table("x,y\n1,a\n2\n3,a\n"); });
  check_throws("table.csv: line 4: column 1",
               [] { table("@relation r\n@attribute y {a}\n@data\nb\n"); });
  check_throws("quote", [] { table("x,y\n1,\"a\n2,b\n"); });
  check_throws("empty", [] { table(""); });
  check_throws("no rows", [] { table("x,y\n"); });
  check_throws("absent.csv", [] { read_dataset("absent.csv"); });
}

TEST_CASE("rows without a target, and labels that differ in case, get a notice") {
  const Dataset data = table("x,y\n1,hid\n2,\n3,hId\n");
  CHECK(data.rows() == 2);
  REQUIRE(data.notices().size() == 2);
  CHECK(has(data.notices()[0], "left out 1 row"));
  CHECK(has(data.notices()[1], "differ only in case"));
}

TEST_CASE("a table from memory is checked") {
  const Values cells{1, 2, 3, 4};
  const Dataset data = Dataset::classification(cells, std::vector{7, -1});
  CHECK(data.column("x2").values == Values{2, 4});
  CHECK(data.target().labels == Labels{"-1", "7"});
  check_throws("3 rows", [&] { Dataset::regression(cells, Values{1, 2, 3}); });
  check_throws("finite", [&] { Dataset::regression(cells, Values{1, HUGE_VAL}); });
}

}  // namespace
}  // namespace lasius::test
