#pragma once

#include <filesystem>
#include <set>

#include "lasius/lasius.hpp"

namespace lasius::bench {

/// The ARFF and CSV files of a folder, but for those of published results.
inline std::set<std::filesystem::path> tables_in(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> tables;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path name = entry.path().filename();
    if (name.extension() == ".arff" ||
        (name.extension() == ".csv" && name != "paper.csv" && name != "reference.csv")) {
      tables.insert(entry.path());
    }
  }
  if (tables.empty()) throw Error("the data folder has no ARFF or CSV tables");
  return tables;
}

/// The rows that a fold of 10-fold cross-validation trains on, by their number: all but each tenth.
inline Dataset nine_tenths(const Dataset& data) {
  std::vector<Column> columns = data.columns();
  for (Column& column : columns) {
    std::size_t row = 0;
    std::erase_if(column.values, [&](double /*cell*/) { return row++ % 10 == 0; });
  }
  return Dataset(std::move(columns), data.roles());
}

/// The mean time of a generation, after the random start, in a run of this many.
inline double seconds_a_generation(const Dataset& data, TrainOptions options,
                                   std::size_t generations) {
  Seconds start{};
  RunOptions& run = options.solver.run;
  run.max_generations = generations;
  run.stall = 0;
  run.on_generation = [&](const Progress& progress) {
    if (progress.generation == 0) start = progress.elapsed;
    if (progress.generation == generations) start -= progress.elapsed;
    return Next::proceed;
  };
  train(data, options);
  return -start.count() / static_cast<double>(generations);
}

}  // namespace lasius::bench
