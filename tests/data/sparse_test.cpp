#include "data/sparse.hpp"

#include <fmt/format.h>

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Index 1 is in every row, and each row has one of 20 words that tell its class, and one of noise.
std::string word_counts(std::size_t rows, std::uint64_t seed, std::size_t width = 400) {
  detail::Random random(seed);
  std::string text;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t word = 2 + random.below(20);
    const std::size_t noise = row == 0 ? width : 22 + random.below(width - 22);
    text += fmt::format("{} {}:2.5 1:{} {}:1\n", word % 2, noise, row % 7, word);
  }
  return text;
}

/// A list of gaps makes the reader store every cell.
const ReadOptions densely{.dialect = {.missing = std::vector<std::string>{"none"}}};

const TrainOptions few_epochs{
    .hidden = {8}, .solver = {.local_search = Adam{.epochs = 8}}, .networks = 1};

TEST_CASE("a sparse LIBSVM file is stored without its zeros, and shows them on request") {
  const std::string text = word_counts(200, 1) + "? 5:1\n1 7:nan 9:0\n";
  const Dataset sparse = table(text);
  const Dataset dense = table(text, densely);
  REQUIRE(detail::sparse_cells(sparse) != nullptr);
  REQUIRE(detail::sparse_cells(dense) == nullptr);
  CHECK(detail::stored_columns(sparse)[400].values.empty());
  CHECK(sparse.rows() == 201);
  CHECK(sparse.column("x400").values[0] == 2.5);
  CHECK(std::isnan(sparse.column("x7").values.back()));
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  CHECK(
      std::ranges::equal(sparse.columns(), dense.columns(), [&](const Column& a, const Column& b) {
        return a.name == b.name && std::ranges::equal(a.values, b.values, same);
      }));
}

TEST_CASE("a sparse column can be the target, the weights or labels") {
  const std::string text = word_counts(200, 1);
  const Dataset data = table(text, {.target = "x3", .categorical = {"x4"}, .weight = "x5"});
  CHECK(data.target().labels == std::vector<std::string>{"0", "1"});
  CHECK(data.column("x4").labels.size() == 2);
  CHECK(data.column("x5").values == table(text, densely).column("x5").values);
}

TEST_CASE("sparse and dense storage give one model, and one result on a test table") {
  const std::string text = word_counts(400, 1);
  const Dataset sparse = table(text);
  const Dataset dense(table(text).columns(), sparse.roles());
  CHECK(bytes_of(train(sparse, few_epochs).model) == bytes_of(train(dense, few_epochs).model));
  const TrainOptions full_batch{
      .hidden = {2}, .solver = {.run = {.max_generations = 2}}, .decay = {1}, .networks = 1};
  CHECK(bytes_of(train(sparse, full_batch).model) == bytes_of(train(dense, full_batch).model));

  const Folder folder;
  const auto path = folder.write("test.txt", word_counts(30, 2, 500));
  const Report wanted =
      train_and_test(dense, read_dataset_like(path, dense, densely.dialect), few_epochs);
  CHECK(wanted.accuracy.mean > 0.9);
  for (const Dataset& training : {sparse, dense}) {
    const Report found = train_and_test(training, read_dataset_like(path, training), few_epochs);
    CHECK(found.log_loss.mean == wanted.log_loss.mean);
  }
}

TEST_CASE("a table whose zeros would take 24 GB is read, learnt and predicted" *
          doctest::test_suite("long")) {
  const Folder folder;
  const auto path = folder.write("wide.txt", word_counts(30'000, 1, 99'000));
  const Model model = train(read_dataset(path), few_epochs).model;
  const Predictions predicted = model.predict(model.read(folder.write("new.txt", "2:1\n3:1\n")));
  CHECK(predicted.labels == std::vector<std::string>{"0", "1"});
}

}  // namespace
}  // namespace lasius::test
