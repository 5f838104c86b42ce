// Mini-batch training on one thread, against PyTorch and mlpack with the same hidden layers.
#include <fmt/core.h>

#include <array>
#include <sstream>

#include "learners/dense/encoding.hpp"
#include "metrics/measure.hpp"
#include "support/command.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius::bench {
namespace {

constexpr std::size_t width = 32;
constexpr std::size_t depth = 3;
constexpr std::size_t epochs = 20;
/// lasius holds one of these out, to watch its loss. Those rows do not count as trained on.
constexpr std::size_t folds = 12;
constexpr int rounds = 3;

struct Outcome {
  double rows_a_second = 0;
  double test_loss = 0;
};

/// All rows but each tenth are for training, as in `nine_tenths`.
struct Parts {
  explicit Parts(const Dataset& table) {
    for (std::size_t row = 0; row < table.rows(); ++row)
      (row % 10 == 0 ? test : train).push_back(row);
  }

  std::vector<std::size_t> train;
  std::vector<std::size_t> test;
};

/// Writes raw floats, row after row: the standardised inputs, and then the index of the class.
std::string write_rows(const Dataset& data, const detail::Encoding& encoding, detail::Rows rows,
                       const std::string& name) {
  const std::vector<Column> inputs = detail::inputs_of(data);
  const detail::InputCells table(inputs, data);
  const std::size_t columns = data.inputs() + 1;
  std::vector<float> cells(rows.size() * columns);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    detail::encode(encoding, table, rows.subspan(i, 1), &cells[i * columns], 1);
    cells[i * columns + data.inputs()] = static_cast<float>(data.target().values[rows[i]]);
  }
  std::string path = LASIUS_BENCH_BUILD "/" + name;
  replace_file(path, {reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(float)});
  return path;
}

/// The time is that of all of `train`, which includes encoding the table.
Outcome run_lasius(const Dataset& data, const Parts& parts, std::size_t batch) {
  const Trained trained =
      train(nine_tenths(data), {.hidden = std::vector(depth, width),
                                .solver = {.local_search = Adam{.epochs = epochs, .batch = batch},
                                           .run = {.threads = 1, .stall = 0}},
                                .activation = Activation::relu,
                                .validation_folds = folds,
                                .networks = 1});
  const std::vector<double> all = trained.model.predict(data).probabilities;
  const std::size_t classes = data.target().labels.size();
  std::vector<double> tested;
  for (const std::size_t row : parts.test)
    tested.insert(tested.end(), &all[row * classes], &all[row * classes] + classes);
  const auto rows =
      static_cast<double>((parts.train.size() - trained.validation.rows) * trained.generations);
  return {rows / trained.elapsed.count(), detail::main_error(data, parts.test, tested)};
}

/// A peer prints its version, its rows a second in the loop of steps alone, and its test loss.
Outcome run_peer(const std::string& command, std::string& version) {
  Outcome outcome;
  std::istringstream answer(output_of(command));
  if (!(answer >> version >> outcome.rows_a_second >> outcome.test_loss))
    throw Error("no figures came from: " + command);
  return outcome;
}

}  // namespace

void measure(Sheet& sheet) {
  const std::array<std::string, 2> peers{"'" LASIUS_BENCH_BUILD
                                         "/../pytorch/bin/python' '" LASIUS_BENCH_SOURCE
                                         "/peers/pytorch_trainer.py'",
                                         "'" LASIUS_BENCH_BUILD "/mlpack_trainer'"};
  std::array<std::string, 2> versions;
  std::vector<Row> rows;
  std::array<std::vector<Samples>, 2> leads;
  for (const char* name : {"more/letter.csv", "tables/phoneme.csv.gz", "tables/spam.csv.gz"}) {
    const Dataset data = read_dataset(sheet.data(name), {.task = Task::classification});
    const Parts parts(data);
    const std::vector<Column> inputs = detail::inputs_of(data);
    const detail::Encoding encoding = detail::fit_encoding(
        detail::InputCells(inputs, data), parts.train, detail::RowWeights(data), Scaling::standard);
    const std::string files =
        fmt::format("'{}' '{}'", write_rows(data, encoding, parts.train, "train.f32"),
                    write_rows(data, encoding, parts.test, "test.f32"));
    for (const std::size_t batch : {128U, 512U}) {
      const std::string arguments =
          fmt::format(" {} {} {} {} {} {} {}", files, data.inputs(), data.target().labels.size(),
                      width, depth, batch, epochs);
      std::array<Outcome, 3> last;
      const auto peer = [&](std::size_t p) {
        return [&, p] {
          return (last.at(p + 1) = run_peer(peers.at(p) + arguments, versions.at(p))).rows_a_second;
        };
      };
      const auto rates = interleave(
          rounds, {[&] { return (last[0] = run_lasius(data, parts, batch)).rows_a_second; },
                   peer(0), peer(1)});
      rows.push_back({name, static_cast<double>(batch), rates[0],
                      leads[0].emplace_back(rates[0] / rates[1]),
                      leads[1].emplace_back(rates[0] / rates[2]), last[0].test_loss,
                      last[1].test_loss, last[2].test_loss});
    }
  }
  rows.push_back({"geometric mean", "", "", geometric_mean(leads[0]), geometric_mean(leads[1])});
  sheet.version("PyTorch", versions[0]);
  sheet.version("mlpack", versions[1]);
  sheet.table(
      "Adam on three hidden layers of 32, and the test log loss after 20 epochs",
      {"table", "batch", "rows a second", "x PyTorch", "x mlpack", "loss", "PyTorch's", "mlpack's"},
      rows);
}

}  // namespace lasius::bench
