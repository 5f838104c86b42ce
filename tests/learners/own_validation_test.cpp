#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

Dataset with_sales_of(const Dataset& data, double factor) {
  std::vector<Column> columns = data.columns();
  for (double& sales : columns.back().values) sales *= factor;
  return Dataset(columns, data.roles());
}

TEST_CASE("the user's validation rows are scored, and are not learnt") {
  const Dataset held_out = shop_sales(300, 2);
  for (const std::size_t rows : {200U, 2'500U}) {
    const Dataset data = shop_sales(rows);
    const Trained trained = train(data, {.effort = Effort::quick, .validate_on = held_out});
    CHECK(trained.validation.held_out);
    CHECK(trained.validation.test_indices.size() == held_out.rows());
    CHECK(trained.validation.metrics.rmse == Approx(score(trained.model, held_out).rmse.mean));
    CHECK(trained.validation.metrics.rmse < trained.validation.baseline.rmse);

    const Dataset reversed = with_sales_of(held_out, -1);
    const Trained misled = train(data, {.effort = Effort::quick, .validate_on = reversed});
    CHECK(misled.validation.metrics.rmse > 0.95 * misled.validation.baseline.rmse);
  }
}

TEST_CASE("validation rows must fit the table") {
  const Dataset data = table("x,y\n1,a\n2,b\n3,a\n");
  check_throws("lacks the column 'x'",
               [&] { train(data, {.validate_on = table("z,y\n1,a\n2,b\n")}); });
  check_throws("no training row has",
               [&] { train(data, {.validate_on = table("x,y\n1,a\n2,c\n")}); });
  const Dataset in_time = table("x,y\n1,a\n2,b\n3,a\n", {.order = "x"});
  check_throws("earlier than the last training", [&] { train(in_time, {.validate_on = in_time}); });
  const Dataset by_id = table("id,x,y\np,1,a\nq,2,b\nr,3,a\n", {.group = "id"});
  check_throws("1 row whose group", [&] {
    train(by_id, {.validate_on = table("id,x,y\ns,1,a\nq,2,b\n", {.group = "id"})});
  });
  CHECK_NOTHROW(train(by_id, {.validate_on = table("id,x,y\ns,1,a\nt,2,b\n", {.group = "id"})}));
  check_throws<OptionError>("not both",
                            [&] { train(data, {.validation_folds = 2, .validate_on = data}); });
}

TEST_CASE("infinity is a value of its own in an input, and no target") {
  std::string text = "ratio,y\n";
  for (int row = 0; row < 300; ++row)
    text += row % 6 == 0 ? "inf,9.5\n" : fmt::format("{0}.5,{1}\n", row, row / 300.0);
  for (const LearnerKind kind : {LearnerKind::networks, LearnerKind::trees}) {
    const Model model = train(table(text), {.learners = {kind}}).model;
    const std::vector<double> answers = model.predict(std::vector{HUGE_VAL, 150.0}).values;
    CHECK(answers[0] == Approx(9.5).epsilon(0.05));
    CHECK(answers[1] == Approx(0.5).epsilon(0.1));
  }
  check_throws("must be finite", [] { table("x,y\n1,0.5\n2,inf\n3,0.2\n"); });
}

}  // namespace
}  // namespace lasius::test
