// What the ants add to training: against local search alone, and in ranking by a metric.
#include <fmt/core.h>

#include <bit>
#include <numbers>

#include "continuous/search/local_optimizer.hpp"
#include "core/parallel.hpp"
#include "learners/dense/full_batch_loss.hpp"
#include "learners/dense/network_search.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius::bench {
namespace {

Dataset parity(std::size_t bits) {
  std::vector<double> inputs;
  std::vector<int> classes;
  for (unsigned row = 0; row < 1U << bits; ++row) {
    for (std::size_t bit = 0; bit < bits; ++bit) inputs.push_back((row >> bit) & 1U);
    classes.push_back(std::popcount(row) % 2);
  }
  return Dataset::classification(inputs, classes);
}

/// Lang and Witbrock's 194 points.
Dataset two_spirals() {
  std::vector<double> inputs;
  std::vector<int> classes;
  for (int i = 0; i < 97; ++i) {
    const double x = (104 - i) * std::sin(i * std::numbers::pi / 16);
    const double y = (104 - i) * std::cos(i * std::numbers::pi / 16);
    inputs.insert(inputs.end(), {x, y, -x, -y});
    classes.insert(classes.end(), {0, 1});
  }
  return Dataset::classification(inputs, classes);
}

/// The least loss that the hybrid's own L-BFGS reaches in this time, restarting at random.
double descend_with_restarts(const detail::NetworkSearch& job, Seconds time) {
  using namespace detail;
  const StopRule stop({.time_limit = time});
  const Stopwatch watch;
  FullBatchLoss loss = job.loss(false);
  const Box<float> box = job.weight_box();
  const auto descent = job.local_search(loss);
  Solution<float> solution{AlignedVector<float>(box.dimensions()), {}};
  const std::array batch{&solution};
  double least = HUGE_VAL;
  for (std::size_t restart = 0; watch.elapsed() < time;) {
    if (!descent->running()) {
      box.draw(Random(stream_key(job.plan.solver.run.seed, restart++)), solution.point.data());
      descent->start(solution, true);
    }
    descent->build(batch);
    loss.evaluate(batch, stop);
    least = std::min(least, solution.score.value);
    descent->learn(Ranking{}, batch);
  }
  return least;
}

/// The mean and the standard error.
std::pair<double, double> estimate(const Samples& samples) {
  const auto count = static_cast<double>(samples.values.size());
  double squares = 0;
  for (const double value : samples.values) squares += std::pow(value - samples.mean(), 2);
  return {samples.mean(), std::sqrt(squares / (count - 1) / count)};
}

/// The training losses of the hybrid and of local search alone, for each seed.
std::array<Samples, 2> race(const Dataset& data, TrainOptions options, std::size_t seeds) {
  std::array<Samples, 2> losses;
  const auto rows = detail::all_rows(data);
  for (options.solver.run.seed = 0; options.solver.run.seed < seeds; ++options.solver.run.seed) {
    detail::Workers(1).run([&] {
      const detail::TrainingPlan plan(data, rows, options);
      const detail::Examples examples(plan, data, rows);
      const detail::NetworkSearch job{plan, examples, plan.network_of(0), options.decay.front()};
      const auto hybrid = job.fit(plan.solver.run, {});
      losses[0].values.push_back(hybrid.value);
      losses[1].values.push_back(descend_with_restarts(job, hybrid.elapsed));
    });
  }
  return losses;
}

Row race_row(const std::string& name, const std::array<Samples, 2>& losses) {
  const auto [hybrid, hybrid_error] = estimate(losses[0]);
  const auto [alone, alone_error] = estimate(losses[1]);
  const double error = std::hypot(hybrid_error, alone_error);
  return {name, {hybrid, 4}, {alone, 4}, {error, 2}, {(hybrid - alone) / error, 2}};
}

void measure_races(Sheet& sheet) {
  const std::vector<std::string> columns{"problem", "hybrid", "alone", "standard error",
                                         "difference / error"};
  constexpr std::size_t seeds = 10;
  std::vector<Row> rows;
  std::array<Samples, 2> means{Samples{std::vector<double>(seeds)},
                               Samples{std::vector<double>(seeds)}};
  const auto tables = tables_in(sheet.data("uci"));
  for (const auto& path : tables) {
    const auto losses =
        race(read_dataset(path),
             {.solver = {.run = {.max_evaluations = 1'000, .stall = 0}}, .decay = {1}}, seeds);
    rows.push_back(race_row(path.stem(), losses));
    for (std::size_t i = 0; i < 2 * seeds; ++i) {
      means.at(i % 2).values[i / 2] +=
          losses.at(i % 2).values[i / 2] / static_cast<double>(tables.size());
    }
  }
  rows.push_back(race_row("mean", means));
  sheet.table("Training loss at equal time: 1,000 evaluations, 10 seeds", columns, rows);

  rows.clear();
  for (const auto& [name, data, width] : std::vector<std::tuple<std::string, Dataset, std::size_t>>{
           {"parity of 6", parity(6), 4},
           {"parity of 8", parity(8), 5},
           {"parity of 9", parity(9), 6},
           {"two spirals", two_spirals(), 10},
           {"two spirals", two_spirals(), 14}}) {
    const TrainOptions options{.hidden = {width},
                               .solver = {.run = {.max_evaluations = 30'000, .stall = 0}},
                               .decay = {1e-4}};
    rows.push_back(race_row(fmt::format("{}, {} units", name, width), race(data, options, 30)));
  }
  sheet.table("The same on hard problems: 30,000 evaluations, 30 seeds", columns, rows);
}

void measure_metrics(Sheet& sheet) {
  std::vector<Row> rows;
  std::array<Samples, 5> columns;
  for (const char* name :
       {"breast-p", "ecoli", "heart-c", "heart-h", "parkinsons", "pima", "pop", "transfusion"}) {
    const Dataset data = read_dataset(sheet.data(fmt::format("uci/{}.arff", name)));
    const auto scored = [&](const TrainOptions& options) {
      return cross_validate(data, options, {.repeats = 3});
    };
    const Report plain = scored({});
    const std::array scores{plain.macro_f1, scored({.metric = Metric::f1}).macro_f1,
                            plain.balanced_accuracy,
                            scored({.balance_classes = true}).balanced_accuracy,
                            scored({.metric = Metric::balanced_accuracy}).balanced_accuracy};
    rows.push_back({name});
    for (std::size_t c = 0; c < scores.size(); ++c) {
      rows.back().emplace_back(columns.at(c).values.emplace_back(100 * scores.at(c).mean));
    }
  }
  rows.push_back({"mean"});
  for (const Samples& column : columns) rows.back().emplace_back(column.mean());
  sheet.table("Imbalanced tables: % on unseen rows, 3 x 10 folds",
              {"table", "F1, plain", "F1, metric", "balanced, plain", "balanced, class weights",
               "balanced, metric"},
              rows);
}

}  // namespace

void measure(Sheet& sheet) {
  measure_races(sheet);
  measure_metrics(sheet);
}

}  // namespace lasius::bench
