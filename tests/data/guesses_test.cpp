// Guesses at columns, targets and headers that would ruin a result if they were wrong.
#include <fmt/core.h>

#include <array>
#include <bit>

#include "support/support.hpp"

namespace lasius::test {
namespace {

/// A header, and then a line for each of `rows` numbers.
std::string lines_of(const std::string& header, int rows,
                     const std::function<std::string(int)>& line) {
  std::string text = header + '\n';
  for (int row = 0; row < rows; ++row) text += line(row) + '\n';
  return text;
}

Dataset with_cells(const std::string& name, int rows, const std::function<std::string(int)>& cell) {
  return table(lines_of("x," + name + ",y", rows, [&](int row) {
    return fmt::format("{}.5,{},{}.25", row % 7, cell(row), row % 5);
  }));
}

TEST_CASE("codes with leading zeros are labels, wherever the first of them comes") {
  const auto code = [](int row) { return fmt::format("{:05}", 90'000 - 29'999 * (row % 4)); };
  CHECK(with_cells("zip", 40, code).column("zip").labels ==
        std::vector<std::string>{"00003", "30002", "60001", "90000"});
  const Column late = with_cells("zip", 30'000, [](int row) {
                        return row < 29'999 ? std::to_string(10'000 + row % 50) : "00501";
                      }).column("zip");
  CHECK(late.labels.size() == 51);
  CHECK(late.labels.front() == "00501");
  CHECK(with_cells("depth", 40, [](int row) { return fmt::format("{:05.1f}", row * 0.5); })
            .column("depth")
            .values[3] == 1.5);
}

TEST_CASE("padded amounts are numbers, and numbered orders are ids") {
  const auto padded = [](int row) { return fmt::format("{:06}", 977 * row); };
  CHECK(with_cells("amount", 100, padded).column("amount").values[2] == 1'954);
  CHECK(with_cells("zip", 100, padded).column("zip").type == ColumnType::ignored);
  const auto order = [](int row) { return fmt::format("1.5,{}", 100'000 + 7 * row); };
  CHECK(table(lines_of("x,order_no", 30, order)).roles().target.empty());
}

TEST_CASE("a last row of sums is left out, whatever it is called") {
  const std::string rows = lines_of("k,y", 10, [](int row) { return fmt::format("a,{}.5", row); });
  for (const char* last : {"Summe,50", ",50"}) CHECK(table(rows + last).rows() == 10);
  CHECK(table(rows + "b,51").rows() == 11);
}

TEST_CASE("minutes and seconds are told from hours and minutes") {
  const auto seconds = [](const std::string& cells) {
    return table("time\n" + cells).target().values;
  };
  CHECK(seconds("45:10\n1:05:00\n") == std::vector<double>{2'710, 3'900});
  CHECK(seconds("45:10\n1:05\n") == std::vector<double>{162'600, 3'900});
  CHECK(seconds("1:01.5\n1.02:03:04\n") == std::vector<double>{61.5, 93'784});
}

TEST_CASE("numbers with one unit are numbers, and those with several are refused") {
  const auto mass = [](int row) { return fmt::format("{}.5 kg", 60 + row); };
  CHECK(with_cells("mass", 30, mass).column("mass").values[2] == 62.5);
  CHECK(with_cells("age", 30,
                   [](int row) { return fmt::format("{} year{}", row, row == 1 ? "" : "s"); })
            .column("age")
            .values[1] == 1);
  CHECK(with_cells("net", 30, [](int row) { return fmt::format("{}G", 3 + row % 3); })
            .column("net")
            .labels.size() == 3);
  check_throws("several units: 'kg', 'lb'", [&] {
    with_cells("mass", 30, [&](int row) { return row == 9 ? "150 lb" : mass(row); });
  });
  check_throws("another unit than '$'", [] {
    with_cells("price", 30, [](int row) { return fmt::format("{}{}", row < 20 ? "$" : "€", row); });
  });

  const Folder folder;
  const Dataset trained = with_cells("mass", 30, mass);
  const auto read = [&](const char* cell) {
    return read_dataset_like(folder.write("t", fmt::format("x,mass,y\n1,{},1\n", cell)), trained)
        .column("mass")
        .values[0];
  };
  CHECK(read("70 kg") == 70);
  CHECK(read("70") == 70);
  check_throws("another unit than 'kg'", [&] { read("150 lb"); });
}

TEST_CASE("a common word among measurements is refused, and does not make labels of them") {
  check_throws("'n.d.' is not a finite number", [] {
    with_cells("lead", 90,
               [](int row) { return row % 3 == 2 ? "n.d." : fmt::format("{}.5", row); });
  });
}

TEST_CASE("names of products that repeat are labels, and remarks that do not are text") {
  const auto product = [](int row) { return fmt::format("red paper lantern no {}", row % 60); };
  CHECK(with_cells("description", 150, product).column("description").type ==
        ColumnType::categorical);
  CHECK(with_cells("description", 60, product).column("description").type == ColumnType::text);
}

TEST_CASE("NA is a label among codes of two letters, and a gap among other labels") {
  const auto classes = [](const char* other) {
    return table(lines_of("x,y", 30, [&](int row) {
      return fmt::format("{}.5,{}", row, std::array{"NA", "EU", other}.at(row % 3));
    }));
  };
  CHECK(classes("AS").target().labels == std::vector<std::string>{"AS", "EU", "NA"});
  CHECK(classes("Asia").rows() == 20);
}

TEST_CASE("counts are numbers, and codes of classes are classes") {
  const auto task_of = [](const char* name, const std::function<std::pair<double, int>(int)>& row) {
    return table(lines_of(fmt::format("x,{}", name), 600,
                          [&](int index) {
                            const auto [x, y] = row(index);
                            return fmt::format("{},{}", x + 0.01 * (index % 37), y);
                          }))
        .task();
  };
  const auto in_order = [](int row) { return std::pair(row % 16 + 0.5, row % 16); };
  CHECK(task_of("visits", in_order) == Task::regression);
  CHECK(task_of("label", in_order) == Task::classification);
  CHECK(task_of("y", [](int row) { return std::pair(row % 16 * 7 % 16 + 0.5, row % 16); }) ==
        Task::classification);
  CHECK(task_of("y", [](int row) { return std::pair(row % 5 + 0.5, row % 5); }) ==
        Task::classification);
  const auto rare_events = [](int row) {
    const int count = std::countr_zero(static_cast<unsigned>(row + 1) | 32U);
    return std::pair(count + 0.5, count);
  };
  CHECK(task_of("claims", rare_events) == Task::regression);
}

TEST_CASE("the target does not move to a neighbour of the last column") {
  for (const char* last : {"k{}x", "this is remark {}", ""}) {
    const std::string text = lines_of("a,b,c", 50, [&](int row) {
      return fmt::format("{}.5,{}.25,", row % 7, row % 3) + fmt::format(fmt::runtime(last), row);
    });
    check_throws("the option target", [&] { train(table(text)); });
    CHECK(table(text, {.target = "b"}).task() == Task::regression);
  }
  CHECK(table("a,b,\n1.5,2.5,\n2.5,0.5,\n").target().name == "b");
}

TEST_CASE("a column that counts the rows is an input if it is named as a time, or is the order") {
  const auto text = [](const std::string& name) {
    return lines_of(name + ",x,y", 40,
                    [](int row) { return fmt::format("{},{}.5,{}.5", row + 1, row % 3, row); });
  };
  CHECK(table(text("pupil")).inputs() == 1);
  CHECK(table(text("day")).inputs() == 2);
  CHECK(table(text("pupil"), {.order = "pupil"}).inputs() == 2);
}

TEST_CASE("a survey's second row of headings is no data, but a row of rare labels is") {
  const auto answers = [](const std::string& second) {
    return table(lines_of("id,cycles,region\n" + second, 30, [](int row) {
      return fmt::format("{},{},{}", 7'000'000 + 13 * row, row % 2 == 0 ? "Yes" : "No",
                         row % 3 == 0 ? "North" : "South");
    }));
  };
  CHECK(answers(",Response,Response").rows() == 30);
  CHECK(answers("6999999,Maybe,East").rows() == 31);
}

TEST_CASE("lines above a table are skipped, or the error names the option") {
  const std::string body = lines_of(
      "site,a,b,c", 20, [](int row) { return fmt::format("s{},{}.5,1.5,2.5", row % 2, row); });
  CHECK(table("100200,FIELD,-5.0\n" + body).rows() == 20);
  check_throws("the option skip", [&] { table("1,2.5,3.5,4.5\n" + body); });
}

}  // namespace
}  // namespace lasius::test
