// Predicting with lasius beside ONNX Runtime on the exported model, each on one thread.
#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "boosting/real_tables.hpp"
#include "boosting/targets.hpp"
#include "lasius/shipping.hpp"
#include "lasius/system.hpp"
#include "shipping/timing.hpp"
#include "support/command.hpp"

namespace lasius::bench {
namespace {

constexpr const char* runtime_program = LASIUS_BENCH_BUILD "/onnx_runtime";

/// A table's rows, as a predictor and as ONNX Runtime take them.
struct ServedRows {
  ServedRows(const Model& model, const Dataset& data) : numbers(data.rows()), labels(data.rows()) {
    for (const Column& input : model.inputs()) {
      const Column& column = data.column(input.name);
      nlohmann::json& cells = columns.emplace_back();
      for (std::size_t row = 0; row < data.rows(); ++row) {
        const double cell = column.values[row];
        if (input.holds_numbers()) {
          cells.push_back(numbers[row].emplace_back(cell));
        } else {
          cells.push_back(labels[row].emplace_back(
              std::isnan(cell) ? std::string_view()
                               : column.labels[static_cast<std::size_t>(cell)]));
        }
      }
    }
  }

  std::vector<std::vector<double>> numbers;
  std::vector<std::vector<std::string_view>> labels;
  nlohmann::json columns;
};

struct Latencies {
  std::string name;
  Samples own_row;
  Samples peer_row;
  Samples own_batch;
  Samples peer_batch;
};

/// ONNX Runtime is credited with the best of several sizes of batch.
Latencies latencies_on(const RealTable& table, std::size_t training_rows) {
  constexpr int rounds = 3;
  const Split split(table.task, ".csv");
  write_split(table, split);
  const std::filesystem::path first_rows = split.file("first.csv");
  output_of(fmt::format("head -n {} '{}' > '{}'", training_rows + 1, split.train().string(),
                        first_rows.string()));
  const Model model = train(read_dataset(first_rows, {.task = table.task})).model;
  const Dataset test = model.read(split.test());
  const ServedRows rows(model, test);
  replace_file(split.file("model.onnx"), export_onnx(model).contents);
  replace_file(split.file("columns.json"), rows.columns.dump());

  const Predictor predictor(model);
  std::vector<double> out(std::max<std::size_t>(model.target().labels.size(), 1));
  Latencies times{
      .name = fmt::format("{}, {}", table.name, model.lookup_networks() > 0 ? "look-up" : "dense"),
      .own_row = {},
      .peer_row = {},
      .own_batch = {},
      .peer_batch = {}};
  for (int round = 0; round < rounds; ++round) {
    times.own_row.values.push_back(microseconds_a_row(test.rows(), [&] {
      for (std::size_t row = 0; row < test.rows(); ++row)
        predictor.predict(rows.numbers[row], rows.labels[row], out);
    }));
    times.own_batch.values.push_back(microseconds_a_row(
        test.rows(), [&] { static_cast<void>(model.predict(test, {.threads = 1})); }));
    std::istringstream answer(output_of(fmt::format("'{}' '{}' '{}' 1 64 256 1024", runtime_program,
                                                    split.file("model.onnx").string(),
                                                    split.file("columns.json").string())));
    answer >> times.peer_row.values.emplace_back();
    const std::vector<double> by_batch(std::istream_iterator<double>(answer), {});
    times.peer_batch.values.push_back(std::ranges::min(by_batch));
  }
  return times;
}

}  // namespace

void measure(Sheet& sheet) {
  constexpr std::size_t rows_for_dense_networks = 500;
  constexpr std::size_t largest_dense_table = 6'000;
  if (!std::filesystem::exists(runtime_program)) {
    sheet.version("ONNX Runtime", "SKIPPED; bench/run has not built it");
    return;
  }
  sheet.version("ONNX Runtime", output_of(fmt::format("'{}'", runtime_program)));
  std::vector<Latencies> all;
  for (const RealTable& table : real_tables(sheet)) {
    all.push_back(latencies_on(table, table.rows));
    if (table.rows <= largest_dense_table)
      all.push_back(latencies_on(table, rows_for_dense_networks));
  }
  if (all.empty()) return;

  std::vector<Row> rows;
  std::vector<Samples> row_gains;
  std::vector<Samples> batch_gains;
  for (const auto& [name, own_row, peer_row, own_batch, peer_batch] : all) {
    row_gains.push_back(peer_row / own_row);
    batch_gains.push_back(peer_batch / own_batch);
    rows.push_back({name, own_row.median(), peer_row.median(), row_gains.back().median(),
                    own_batch.median(), peer_batch.median(), batch_gains.back().median()});
  }
  rows.push_back({"geometric mean", "", "", geometric_mean(row_gains).median(), "", "",
                  geometric_mean(batch_gains).median()});
  sheet.table(
      "Microseconds for a row, alone and in a batch: medians of 3",
      {"model", "Predictor", "ONNX Runtime", "ratio", "Model::predict", "ONNX Runtime", "ratio"},
      rows);
  const auto least = [](const std::vector<Samples>& gains) {
    return std::ranges::min(gains, {}, &Samples::median).median();
  };
  show_targets(sheet, {at_least("the least ratio for one row", least(row_gains), 3),
                       at_least("the least ratio for a batch", least(batch_gains), 1)});
}

}  // namespace lasius::bench
