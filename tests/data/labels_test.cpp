// Columns with many labels.
#include <fmt/core.h>

#include "data/columns.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// The column `name` runs through `codes` codes again and again.
std::string coded_text(std::string_view name, std::string_view prefix, int codes, int rows) {
  std::string text = fmt::format("x,{},y\n", name);
  for (int row = 0; row < rows; ++row)
    text += fmt::format("0.5,{}{},{}\n", prefix, row % codes, row % 2 == 0 ? 'a' : 'b');
  return text;
}

TEST_CASE("a code is a label if it repeats, even below the first rows" *
          doctest::test_suite("long")) {
  for (const std::string_view prefix : {"c", "", "made by firm ", "900000000000000000"}) {
    CAPTURE(prefix);
    const Dataset data = table(coded_text("manager_id", prefix, 21'000, 30'000));
    CHECK(data.column("2").type == ColumnType::categorical);
    CHECK(data.column("2").labels.size() == 21'000);
    CHECK(data.notices().empty());
    CHECK(table(coded_text("manager_id", prefix, 98, 100)).column("2").type == ColumnType::ignored);
  }
}

TEST_CASE("in a small table, a code needs more than four rows to be a label") {
  CHECK(table(coded_text("user_id", "c", 150, 300)).column("2").type == ColumnType::ignored);
  CHECK(table(coded_text("user_id", "c", 150, 750)).column("2").type == ColumnType::categorical);
}

TEST_CASE("gap words among codes get a notice only if the column is kept") {
  CHECK(
      has(table(coded_text("id", "c", 200, 1'000) + "1,NA,a\n").notices().at(0), "'NA' as a gap"));
  CHECK(table(coded_text("id", "c", 400, 400) + "1,NA,a\n").notices().size() == 1);
}

TEST_CASE("a row number is left out beside repeated codes") {
  std::string text = "index,user_id,y\n";
  for (int row = 0; row < 1'000; ++row) text += fmt::format("{},{},0.{}\n", row, row % 200, row);
  CHECK(table(text).column("index").type == ColumnType::ignored);
}

TEST_CASE("labels are sorted by value, and then by all of their bytes") {
  const Dataset data = table("k,y\nlong label b,1\n10,1\n\u00e9,1\nlong label a,1\n9,1\nlong,1\n");
  CHECK(data.column("k").labels ==
        std::vector<std::string>{"9", "10", "long", "long label a", "long label b", "\u00e9"});
  CHECK(data.column("k").values == std::vector<double>{4, 1, 5, 3, 0, 2});
}

TEST_CASE("labels match by text, else by value, but long codes only by text") {
  const std::vector<double> indices =
      detail::match_labels({.labels = {"b", "1.0", "90000000000000000001", "c"}},
                           {.labels = {"1", "90000000000000000002", "b"}});
  CHECK(indices[0] == 2);
  CHECK(indices[1] == 0);
  CHECK(std::isnan(indices[2]));
  CHECK(std::isnan(indices[3]));
}

TEST_CASE("true and false match in each of their spellings, and as 1 and 0") {
  CHECK(detail::match_labels({.labels = {"TRUE", "0", "false"}}, {.labels = {"False", "True"}}) ==
        std::vector<double>{1, 0, 0});
}

TEST_CASE("a column may have a million labels, and no more" * doctest::test_suite("long")) {
  const std::string text = coded_text("k", "c", 1'000'000, 1'000'000);
  CHECK(table(text, {.categorical = {"k"}}).column("k").labels.size() == 1'000'000);
  check_throws("line 1000002: column 2 ('k'): 'new' is past the limit of 1,000,000 labels",
               [&] { table(text + "1,new,a\n", {.categorical = {"k"}}); });
}

TEST_CASE("every column of a real table of codes has labels" * needs_shared()) {
  const Dataset data = read_dataset(shared("tables/amazon-access.csv.gz"));
  CHECK(std::ranges::count(data.columns(), ColumnType::categorical, &Column::type) == 10);
}

}  // namespace
}  // namespace lasius::test
