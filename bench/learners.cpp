// The default trainer beside scikit-learn, on the same folds and the same standardised inputs.
#include <fmt/core.h>

#include <array>

#include <ctime>

#include "core/files.hpp"
#include "core/json_file.hpp"
#include "learners/dense/encoding.hpp"
#include "metrics/measure.hpp"
#include "support/command.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius::bench {
namespace {

using detail::Json;

struct Score {
  double quality = 0;  ///< The accuracy in percent, or R².
  double mse = 0;
  double seconds = 0;

  void add(const Score& other, double share) {
    *this = {quality + share * other.quality, mse + share * other.mse,
             seconds + share * other.seconds};
  }
};

constexpr std::array learner_names{"lasius", "MLP", "forest", "linear"};
using Scores = std::array<Score, learner_names.size()>;

Json describe_fold(const Dataset& data, const Fold& fold) {
  std::vector<std::size_t> train;
  std::ranges::set_difference(detail::all_rows(data), fold.test_indices, std::back_inserter(train));
  const std::vector<Column> inputs = detail::inputs_of(data);
  const detail::InputCells cells(inputs, data);
  const detail::Encoding encoding =
      detail::fit_encoding(cells, train, detail::RowWeights(data), Scaling::standard);
  const auto encoded = [&](detail::Rows rows) {
    std::vector<float> columns(rows.size() * data.inputs());
    detail::encode(encoding, cells, rows, columns.data(), rows.size());
    return columns;
  };
  Json json{{"train", encoded(train)}, {"test", encoded(fold.test_indices)}};
  for (const std::size_t row : train) json["targets"].push_back(data.target().values[row]);
  return json;
}

Json ask_sklearn(const Dataset& data, const Report& report) {
  Json job{{"classes", report.classes.size()}};
  for (const Fold& fold : report.folds) job["folds"].push_back(describe_fold(data, fold));
  const std::filesystem::path path = LASIUS_BENCH_BUILD "/sklearn_job.json";
  replace_file(path, job.dump());
  output_of(fmt::format("/usr/bin/python3 '{}/peers/sklearn_learners.py' '{}'", LASIUS_BENCH_SOURCE,
                        path.string()));
  return Json::parse(detail::read_file(path));
}

/// Means over three seeds. The seconds are CPU time for all folds of one.
Scores score_table(const Dataset& data, bool by_holdout, std::string& version) {
  constexpr std::uint64_t seeds = 3;
  Scores scores;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const TrainOptions options{.solver = {.run = {.seed = seed, .threads = 1}}};
    const std::clock_t start = std::clock();
    const Report report = by_holdout ? holdout(data, options) : cross_validate(data, options);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const auto folds = static_cast<double>(report.folds.size());
    const auto add = [&](std::size_t learner, const Metrics<double>& metrics, double time) {
      const double quality = report.classes.empty() ? metrics.r2 : 100 * metrics.accuracy;
      scores.at(learner).add({quality, metrics.mse, time * folds}, 1 / folds / seeds);
    };
    const Json answer = ask_sklearn(data, report);
    version = answer.at("version");
    for (std::size_t f = 0; f < report.folds.size(); ++f) {
      add(0, report.folds[f], seconds / folds);
      for (std::size_t peer = 1; peer < scores.size(); ++peer) {
        const Json& fit = answer.at("folds").at(f).at(peer - 1);
        const std::vector<double> outputs = fit.at("outputs");
        add(peer, detail::measure(data, report.folds[f].test_indices, outputs).metrics,
            fit.at("seconds"));
      }
    }
  }
  return scores;
}

Row score_row(const std::string& name, const Scores& scores, double tables = 1) {
  Row row{name};
  for (const Score& score : scores)
    row.insert(row.end(), {score.quality, score.mse, score.seconds * tables});
  return row;
}

}  // namespace

void measure(Sheet& sheet) {
  std::string version;
  std::vector<Row> rows;
  Scores mean;
  const auto tables = tables_in(sheet.data("uci"));
  const auto count = static_cast<double>(tables.size());
  for (const auto& path : tables) {
    const Scores scores = score_table(read_dataset(path), false, version);
    for (std::size_t i = 0; i < mean.size(); ++i) mean.at(i).add(scores.at(i), 1 / count);
    rows.push_back(score_row(path.stem(), scores));
  }
  rows.push_back(score_row("mean; total seconds", mean, count));
  const auto more = [&](const char* name) { return read_dataset(sheet.data("more") / name); };
  rows.push_back(score_row("letter, 20% holdout", score_table(more("letter.csv"), true, version)));
  rows.push_back(score_row("diabetes-progression, R²",
                           score_table(more("diabetes-progression.csv"), false, version)));

  std::vector<std::string> columns{"table"};
  for (const std::string name : learner_names)
    columns.insert(columns.end(), {name + " %", name + " MSE", name + " s"});
  sheet.version("scikit-learn", version);
  sheet.table("Accuracy, MSE and CPU seconds: 10 folds, mean of 3 seeds", columns, rows);
}

}  // namespace lasius::bench
