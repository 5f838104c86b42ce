#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

const Model& sign_model() {
  static const Model model =
      train(table("x,y\n-3,no\n-2,no\n-1,no\n1,yes\n2,yes\n3,yes\n"), {.decay = {0.01}}).model;
  return model;
}

Dataset labelled(const Model& model, std::string_view text, const Roles& roles = {}) {
  const Folder folder;
  return model.read_labelled(folder.write("t.csv", text), roles);
}

TEST_CASE("score matches classes by name, whichever of them the rows have") {
  const Report report =
      score(sign_model(), labelled(sign_model(), "y,id,x\nyes,a,3\nyes,b,-3\n,c,1\nyes,d,2\n"));
  CHECK(report.classes == std::vector<std::string>{"no", "yes"});
  CHECK(report.accuracy.mean == Approx(2.0 / 3));
  CHECK(report.confusion == std::vector<std::vector<double>>{{0, 0}, {1, 2}});
  CHECK(std::isnan(report.roc_auc.mean));
  CHECK(
      score(sign_model(), labelled(sign_model(), "x,truth,w\n3,yes,3\n-3,yes,1\n", {"truth", "w"}))
          .accuracy.mean == Approx(0.75));
}

TEST_CASE("a class that the model does not know counts as wrong, with a notice") {
  const Report report = score(sign_model(), table("x,y\n-3,no\n3,yes\n0.5,maybe\n2,yes\n"));
  CHECK(report.classes == std::vector<std::string>{"no", "yes", "maybe"});
  CHECK(report.accuracy.mean == Approx(0.75));
  CHECK(report.positive == 1);
  CHECK(report.roc_auc.mean == 1);
  CHECK(report.notices.back().code == "unknown-class");
  check_throws("must be categorical", [] { score(sign_model(), table("x,y\n1,0.5\n2,0.7\n")); });
  check_throws("'y' is missing", [] { labelled(sign_model(), "x,z\n1,2\n"); });
}

TEST_CASE("a file without a header is scored with its target where it was in training") {
  const std::string_view text = "a,1,5\na,2,6\na,3,5\nb,7,6\nb,8,5\nb,9,6\n";
  const Model model = train(table(text, {.target = "1"}), {.decay = {0.01}}).model;
  CHECK(score(model, labelled(model, text)).accuracy.mean == 1);
  CHECK(score(sign_model(), labelled(sign_model(), "yes,3\nno,-3\n", {.target = "1"}))
            .accuracy.mean == 1);
}

TEST_CASE("a threshold moves the cut for the positive class, which a model remembers") {
  const Dataset data = read_dataset(sample("iris.arff"));
  const Folder folder;
  train(data, {.networks = 1, .positive = "Iris-versicolor"}).model.save(folder / "m.json");
  const Model model = Model::load(folder / "m.json");
  CHECK(model.positive() == "Iris-versicolor");
  const Predictions found = model.predict(data, {.threshold = 0.9});
  for (std::size_t row = 0; row < data.rows(); ++row) {
    CHECK((found.labels[row] == "Iris-versicolor") == (found.probabilities[3 * row + 1] >= 0.9));
  }
  CHECK(found.labels.back() == "Iris-virginica");
  CHECK(score(model, data, {.threshold = 0.0}).class_scores[1].recall == 1);
  CHECK(sign_model().predict(std::vector{-3.0}, {.threshold = 0.0}).labels[0] == "yes");

  const Model unnamed = train(data, {.networks = 1}).model;
  check_throws<OptionError>("needs positive",
                            [&] { static_cast<void>(unnamed.predict(data, {.threshold = 0.5})); });
  check_throws<OptionError>("from 0 to 1", [&] { score(model, data, {.threshold = 50}); });
  check_throws<OptionError>("'Iris-setosa'", [&] { train(data, {.positive = "rose"}); });
  check_throws<OptionError>("need classes", [] { train(shop_sales(20), {.positive = "high"}); });
}

TEST_CASE("held-out predictions give the report's scores, and are gaps for untested rows") {
  const Dataset data = read_dataset(sample("iris.arff"));
  const TrainOptions brief{.decay = {1}, .validation_folds = 0, .networks = 1};
  const Report report = cross_validate(data, brief, {.folds = 3});
  const Predictions all = held_out_predictions(report, data.rows());
  double hits = 0;
  for (std::size_t row = 0; row < data.rows(); ++row)
    hits += all.values[row] == data.target().values[row] ? 1 : 0;
  CHECK(hits / 150 == Approx(report.accuracy.mean));
  CHECK(report.baseline.roc_auc.mean == Approx(0.5));

  const Predictions some = held_out_predictions(holdout(data, brief, {.share = 0.2}), data.rows());
  CHECK(std::ranges::count(some.labels, "") == 120);
  const Predictions twice =
      held_out_predictions(cross_validate(data, brief, {.folds = 2, .repeats = 2}), data.rows());
  CHECK(twice.probabilities[0] + twice.probabilities[1] + twice.probabilities[2] == Approx(1));
}

TEST_CASE("the metric ROC AUC ranks dense and look-up networks") {
  const Dataset data = shop_classes(1'200);
  for (const LocalSearch& search : {LocalSearch(Lbfgs{}), LocalSearch(Adam{.epochs = 8})}) {
    const bool is_dense = std::holds_alternative<Lbfgs>(search);
    const Trained trained =
        train(data, {.hidden = {4},
                     .solver = {.local_search = search, .run = {.max_generations = 20}},
                     .validation_folds = is_dense ? 0 : 1,
                     .networks = 1,
                     .metric = Metric::roc_auc});
    const double auc = trained.validation.metrics.roc_auc;
    const double ranked_by =
        is_dense ? trained.loss : std::ranges::min(trained.validation_curve.errors);
    CHECK(auc > 0.6);
    CHECK(ranked_by == Approx(1 - auc).epsilon(0.002));
  }
}

TEST_CASE("scores in blocks, without probabilities, are those of all rows at once") {
  const Dataset data = read_dataset(sample("iris.arff"));
  const Model model = train(data, {.effort = Effort::quick}).model;
  const Report whole = score(model, data);
  const Report blocks = score(model, data, {.most_probabilities = 40});
  CHECK(whole.folds[0].probabilities.size() == 450);
  CHECK(blocks.folds[0].probabilities.empty());
  CHECK(blocks.folds[0].predictions == whole.folds[0].predictions);
  CHECK(blocks.confusion == whole.confusion);
  CHECK(blocks.log_loss.mean == Approx(whole.log_loss.mean));
  CHECK(blocks.roc_auc.mean == Approx(whole.roc_auc.mean));
  CHECK(blocks.class_scores[1].average_precision ==
        Approx(whole.class_scores[1].average_precision));
  CHECK(blocks.class_scores[1].calibration.size() == whole.class_scores[1].calibration.size());
}

}  // namespace
}  // namespace lasius::test
