// ARFF and LIBSVM.
#include "support/support.hpp"

namespace lasius::test {
namespace {

using SparseCells = std::vector<double>;

Dataset arff_rows(const std::string& rows, const ReadOptions& options = {}) {
  return table(
      "@relation r\n@attribute x numeric\n@attribute k {p, 'q, {2}', very good}\n"
      "@attribute y {no,yes}\n@data\n" +
          rows,
      options);
}

bool has_notice_code(const Dataset& data, std::string_view code) {
  return std::ranges::count(data.notices(), code, &Notice::code) == 1;
}

TEST_CASE("ARFF instance weights become row weights") {
  const Dataset data = arff_rows(
      "1,p,no\n2,p,yes,{3}\n3,p,no { 0.5 } % {9}\n{0 4, 2 yes}, {2}\n{0 5} {4}\n6 p yes\t{7}\n");
  CHECK(data.column(data.roles().weight).values == SparseCells{1, 3, 0.5, 2, 4, 7});
  CHECK(data.column("x").values == SparseCells{1, 2, 3, 4, 5, 6});
  CHECK(data.target().values == SparseCells{0, 1, 0, 1, 0, 1});
  CHECK(data.inputs() == arff_rows("1,p,no\n2,p,yes\n").inputs());
  CHECK(arff_rows("1,'q, {2}',no % {3}\n{1 'q, {2}'}\n").roles().weight.empty());
  check_throws("line 6: the row's weight is -1", [] { arff_rows("1,p,no,{-1}\n"); });
  check_throws("line 6: the row has 2 cells", [] { arff_rows("1,p,{2}\n"); });
  check_throws("line 6: the row has 4 cells", [] { arff_rows("1,p,no,{heavy}\n"); });
}

TEST_CASE("ARFF attribute weights are accepted with a notice") {
  const Dataset data = table(
      "@relation r\n@attribute x numeric {0.5}\n@attribute k {2}\n@attribute y {a,b} {2}\n"
      "@data\n1,2,a\n2,2,b\n");
  CHECK(data.target().labels == std::vector<std::string>{"a", "b"});
  CHECK(data.column("k").labels == std::vector<std::string>{"2"});
  REQUIRE(has_notice_code(data, "attribute-weights"));
  CHECK(data.notices().front().count == 2);
}

TEST_CASE("ARFF values may have blanks between them") {
  const Dataset data = arff_rows(
      "1 p\tno\n2\t'q, {2}'  yes\n3, p yes\n4,very good,no\n{0 5 2 yes}\n{1 very good}\n");
  CHECK(data.column("x").values == SparseCells{1, 2, 3, 4, 5, 0});
  CHECK(data.column("k").values == SparseCells{0, 1, 0, 2, 0, 2});
  CHECK(data.target().values == SparseCells{0, 1, 1, 0, 1, 0});
  CHECK(table("@attribute x real\n@attribute y {a 'b c'}\n@data\n1 a\n").target().labels ==
        std::vector<std::string>{"a", "b c"});
}

TEST_CASE("LIBSVM rows without a label keep every input, and can only be predicted") {
  const Model model = train(table("0 1:0.5 2:3\n1 1:4 2:2\n0 1:0.7\n1 1:5\n")).model;
  const Folder folder;
  const auto path = folder.write("t", "# new\n1:4.5 2:3\n\nqid:7 2:8 # note\n 1:2\n");
  const Dataset data = model.read(path);
  CHECK(data.column("x1").values == SparseCells{4.5, 0, 2});
  CHECK(data.column("x2").values == SparseCells{3, 8, 0});
  CHECK(has_notice_code(data, "query-ids"));
  CHECK(has_notice_code(data, "blank-lines"));
  CHECK(model.read(folder.write("one", "2:30\n")).column("x2").values == SparseCells{30});
  CHECK(model.read(folder.write("some", "1 1:2\n1:3 2:4\n")).column("x1").values ==
        SparseCells{2, 3});
  check_throws("the labels are absent", [&] { read_dataset(path); });
  CHECK(table("1 1:2\n1:3 2:4\n0 2:1\n").rows() == 2);
}

TEST_CASE("LIBSVM refuses a repeated index, and leaves times to CSV") {
  check_throws("line 2: the row has index 1 twice", [] { table("1 1:2\n0 1:2 1:3\n"); });
  CHECK(table("12:30,4,a\n13:45,5,b\n").reading().format == "csv");
}

}  // namespace
}  // namespace lasius::test
