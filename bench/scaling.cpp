// Time and memory against threads, rows, weights and archive size.
#include <fmt/core.h>

#include "core/random.hpp"
#include "support/machine.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius::bench {
namespace {

/// Two classes, split by a curve in the first inputs.
Dataset synthetic(std::size_t rows, std::size_t inputs) {
  detail::Random random(1);
  std::vector<Column> columns;
  for (std::size_t j = 0; j < inputs; ++j) {
    columns.push_back({.name = std::to_string(j + 1), .values = std::vector<double>(rows)});
    for (double& cell : columns.back().values) cell = random.uniform();
  }
  Column target{.name = "y", .type = ColumnType::categorical, .labels = {"no", "yes"}};
  for (std::size_t row = 0; row < rows; ++row) {
    target.values.push_back(columns[0].values[row] * columns[1].values[row] > 0.2 ? 1 : 0);
  }
  columns.push_back(std::move(target));
  return Dataset(std::move(columns), {.target = "y"});
}

using Work = std::function<Seconds(std::size_t threads)>;

Work training(const Dataset& data, const AcoRg& method, std::size_t generations) {
  return [=](std::size_t threads) {
    const RunOptions run{.threads = threads, .max_generations = generations, .stall = 0};
    return train(data, {.solver = {.method = method, .run = run}}).elapsed;
  };
}

Work validation(const Dataset& data, std::size_t repeats) {
  return [=](std::size_t threads) {
    const TrainOptions options{.solver = {.method = AcoRg{}, .run = {.threads = threads}}};
    return cross_validate(data, options, {.repeats = repeats}).elapsed;
  };
}

void measure_threads(Sheet& sheet) {
  const auto table = [&](const char* name) { return read_dataset(sheet.data(name)); };
  const Dataset letter = nine_tenths(table("more/letter.csv"));
  const std::vector<std::pair<std::string, Work>> cases{
      {"folds alone: iris, 4 x 10", validation(table("uci/iris.arff"), 4)},
      {"ants alone: 32 on one block of rows", training(synthetic(256, 30), {.ants = 32}, 500)},
      {"row blocks alone: 1 ant on letter", training(letter, {.archive_size = 10, .ants = 1}, 300)},
      {"cross-validation: pima", validation(table("uci/pima.arff"), 1)},
      {"cross-validation: ionosphere", validation(table("uci/ionosphere.arff"), 1)},
      {"one training: letter", training(letter, {}, 100)},
      {"one training: cylinder", training(nine_tenths(table("uci/cylinder.arff")), {}, 500)},
      {"one training: iris", training(nine_tenths(table("uci/iris.arff")), {}, 10'000)}};
  std::vector<std::size_t> counts;
  for (std::size_t count = 1; count < default_threads(); count *= 2) counts.push_back(count);
  counts.push_back(default_threads());
  std::vector<std::string> columns{"work", "seconds on 1"};
  for (const std::size_t count : std::span(counts).subspan(1))
    columns.push_back(fmt::format("x on {}", count));

  std::vector<Row> rows;
  for (const auto& entry : cases) {
    std::vector<Contender> contenders;
    contenders.reserve(counts.size());
    for (const std::size_t count : counts)
      contenders.emplace_back([&, count] { return entry.second(count).count(); });
    const auto times = interleave(7, contenders);
    rows.push_back({entry.first, times[0]});
    for (const Samples& time : std::span(times).subspan(1))
      rows.back().emplace_back(times[0] / time);
  }
  sheet.table("Speed-up with threads", columns, rows);
}

void measure_growth(Sheet& sheet) {
  constexpr std::size_t inputs = 20;
  struct Size {
    std::size_t rows;
    std::size_t hidden;
    std::size_t archive;
  };
  const std::vector<Size> sizes{{1'000, 22, 90},     {10'000, 22, 90}, {100'000, 22, 90},
                                {1'000'000, 22, 90}, {10'000, 88, 90}, {10'000, 352, 90},
                                {10'000, 1'408, 90}, {1'000, 22, 900}, {1'000, 22, 9'000}};
  std::vector<Row> rows;
  for (const Size& size : sizes) {
    reset_peak_memory();
    const Dataset data = synthetic(size.rows, inputs);
    const TrainOptions options{.hidden = {size.hidden},
                               .solver = {.method = AcoRg{.archive_size = size.archive}}};
    const Samples time =
        interleave(3, {[&] { return seconds_a_generation(data, options, 20); }})[0];
    const auto count = static_cast<double>(size.rows);
    const auto weights = static_cast<double>(size.hidden * (inputs + 3) + 2);
    constexpr double partial_gradients = 5 * 64;  // ants x shards, at most
    const double arrays = 2 * static_cast<double>(size.archive) + partial_gradients;
    const double bound = 30 + (20 * count * inputs + 4 * weights * arrays) / 1e6;
    rows.push_back({count, weights, static_cast<double>(size.archive), time * 1e3,
                    time * (1e12 / count / weights), peak_megabytes(), bound});
  }
  sheet.table("Growth, on all threads; the bound is 20 bytes a cell, archive, gradients and 30 MB",
              {"rows", "weights", "archive", "ms a generation", "ps a row and weight", "peak MB",
               "bound MB"},
              rows);
}

}  // namespace

void measure(Sheet& sheet) {
  measure_threads(sheet);
  measure_growth(sheet);
}

}  // namespace lasius::bench
