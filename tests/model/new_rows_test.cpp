// A saved model reads new rows as it read its own.
#include <fmt/core.h>

#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Trained on 60 rows, saved and loaded.
class SavedModel {
 public:
  SavedModel(std::string text, const std::function<std::string(int)>& line,
             const ReadOptions& options = {}) {
    for (int row = 0; row < 60; ++row) text += '\n' + line(row);
    train(table(text, options), {.validation_folds = 0, .networks = 1}).model.save(folder_ / "m");
  }

  [[nodiscard]] Model model() const { return Model::load(folder_ / "m"); }
  [[nodiscard]] std::vector<double> predict(std::string_view text) const {
    return model().predict(model().read(folder_.write("new", text))).values;
  }

 private:
  Folder folder_;
};

TEST_CASE("a decimal comma in a file of one column is no separator") {
  const SavedModel german("a;y", [](int row) { return fmt::format("{0},5;{0},5", row); });
  CHECK(german.predict("a\n10,5\n20,5\n") == german.predict("a;b\n10,5;\n20,5;\n"));
}

TEST_CASE("a model keeps its file's decimal sign, unless new rows show another") {
  const SavedModel german("area;kind;price", [](int row) {
    return fmt::format("1.{:03};{};{},5", 15 * row, row % 2 == 0 ? 'a' : 'b', 2'000 + 30 * row);
  });
  const double wanted = german.predict("area;kind\n1500;a\n").at(0);
  CHECK(wanted == Approx(3'000).epsilon(0.02));
  CHECK(german.predict("area;kind\n1.500;a\n").at(0) == wanted);
  CHECK(german.predict("area,kind\n1500.0,a\n").at(0) == wanted);
  check_throws("the option decimal", [&] { return german.predict("area,kind\n1.500,a\n"); });
}

TEST_CASE("a sign that could be decimal or mark thousands is refused, however late it comes") {
  check_throws("the option decimal", [] { table("a;b\n1.500;x\n2.250;y\n"); });
  std::string text = "a\tb\n";
  for (int row = 0; row < 40'000; ++row) text += fmt::format("{}\tx\n", row % 900);
  check_throws("line 40002", [&] { table(text + "1,500\ty\n"); });
  CHECK(table(text + "1,5\ty\n").column("a").values.back() == 1.5);
}

TEST_CASE("a model keeps its words and codes for gaps, in files and in memory") {
  const SavedModel saved("t,x,y",
                         [](int row) {
                           return fmt::format("{},{},{}.5", row % 9 == 0 ? -999 : row, row % 2,
                                              2 * row);
                         },
                         {.dialect = {.missing = {{"-999", "n.d."}}}});
  const std::vector<double> answers = saved.predict("t,x\n,1\n-999,1\nn.d.,1\n2,1\n");
  CHECK(answers[1] == answers[0]);
  CHECK(answers[2] == answers[0]);
  CHECK(answers[3] < answers[0] - 20);
  CHECK(saved.model().predict(std::vector{-999.0, 1.0}).values[0] == answers[0]);
  const Dataset frame({{.name = "t", .values = {-999}}, {.name = "x", .values = {1}}});
  CHECK(saved.model().predict(frame).values[0] == answers[0]);
}

TEST_CASE("a model keeps the order and the century of its dates") {
  const SavedModel saved(
      "when,y", [](int row) { return fmt::format("{}/03/{},{}.5", 13 + row % 9, 35 + row, row); });
  CHECK(saved.predict("when\n01/03/40\n") == saved.predict("when\n1940-03-01\n"));
}

TEST_CASE("one column never feeds two inputs") {
  const SavedModel twins(
      "T,t,y", [](int row) { return fmt::format("{}.5,{}.5,{}.5", row % 7, row % 5, row % 7); });
  check_throws("'T' is missing", [&] { return twins.predict("t,z\n1,0\n"); });
  check_throws("'T' is missing",
               [&] { return twins.model().predict(Dataset({{.name = "t", .values = {1}}})); });
  check_throws("both named 't'", [&] { return twins.predict("T,t,t\n1,2,3\n"); });
  CHECK(twins.predict("t,T\n1,2\n") == twins.predict("T,t\n2,1\n"));
}

TEST_CASE("a column that the model does not use may be absent, or hold anything") {
  const SavedModel saved(
      "note,site,x,y", [](int row) { return fmt::format(",north,{}.5,{}.5", row % 30, row % 30); });
  CHECK(saved.model().unused_columns() == std::vector<std::string>{"note", "site"});
  const std::vector<double> wanted = saved.predict("note,site,x\n,north,10.5\n");
  CHECK(saved.predict("note,site,x\nlate,south,10.5\n") == wanted);
  CHECK(saved.predict("x\n10.5\n") == wanted);
  CHECK(saved.model().predict(Dataset({{.name = "x", .values = {10.5}}})).values == wanted);
}

TEST_CASE("every row gets a prediction, so that the answers line up") {
  const SavedModel saved("city,x,y", [](int row) {
    return fmt::format("{},{}.5,{}.5", row % 2 == 0 ? "New York" : "Lima", row % 9, row % 9);
  });
  const std::vector<double> answers =
      saved.predict("city,x\n,\nLima,1\n,\n\nLima,7\nNew York,\n,\n");
  REQUIRE(answers.size() == 6);
  CHECK(answers[2] == answers[0]);
  CHECK(answers[3] == saved.predict("city,x\nLima,7\n").at(0));

  const SavedModel lone("x,y", [](int row) { return fmt::format("{}.5,{}.5", row % 9, row % 9); });
  CHECK(lone.predict("x\n1\n\n7\n\"\"\n\n").size() == 4);
  CHECK(table("x,y\n1.5,2.5\n,\n3.5,4.5\n").reading().rows_without_target ==
        std::vector<std::size_t>{1});
}

}  // namespace
}  // namespace lasius::test
