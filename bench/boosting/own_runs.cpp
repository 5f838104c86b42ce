#include "boosting/own_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <limits>

#include "support/command.hpp"

namespace lasius::bench {
namespace {

double root_mean_squared_error(const Predictions& predictions, const Column& target) {
  double sum = 0;
  for (std::size_t row = 0; row < target.values.size(); ++row)
    sum += std::pow(predictions.values.at(row) - target.values[row], 2);
  return std::sqrt(sum / static_cast<double>(target.values.size()));
}

double log_loss(const Predictions& predictions, const std::vector<std::string>& classes,
                const Column& target) {
  // The floor of scikit-learn's log_loss, which scores the peers.
  constexpr double least_probability = std::numeric_limits<double>::epsilon();
  double sum = 0;
  for (std::size_t row = 0; row < target.values.size(); ++row) {
    const std::string& label = target.labels.at(static_cast<std::size_t>(target.values[row]));
    const auto found = std::ranges::find(classes, label);
    if (found == classes.end()) throw Error("only the test rows have the class " + label);
    const auto place = static_cast<std::size_t>(found - classes.begin());
    const double probability = predictions.probabilities.at(row * classes.size() + place);
    sum -= std::log(std::max(probability, least_probability));
  }
  return sum / static_cast<double>(target.values.size());
}

double test_loss(const Model& model, const Split& split) {
  const Predictions predictions = model.predict(model.read(split.test()), {.threads = 1});
  const Dataset test = read_dataset(split.test(), {.task = split.task()});
  if (test.rows() != predictions.values.size()) throw Error("a test row has no target");
  if (split.task() == Task::regression) return root_mean_squared_error(predictions, test.target());
  return log_loss(predictions, model.target().labels, test.target());
}

}  // namespace

Fit fit_in_memory(const Split& split, TrainOptions options, std::size_t seeds) {
  const Dataset data = split.read_train();
  const double power = 1 / static_cast<double>(seeds);
  Fit mean{.loss = 1, .cpu_seconds = 1};
  for (std::size_t seed = 0; seed < seeds; ++seed) {
    options.solver.run = {.seed = seed, .threads = 1};
    const std::clock_t start = std::clock();
    const Trained trained = train(data, options);
    mean.cpu_seconds *= std::pow(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, power);
    mean.loss *= std::pow(test_loss(trained.model, split), power);
  }
  return mean;
}

CommandRun run_train_command(const Split& split, const std::string& flags) {
  const std::filesystem::path model = split.file("model" + flags + ".json");
  const std::filesystem::path usage = split.file("usage" + flags + ".txt");
  // GNU time stands between, because Linux counts a parent's memory in the peak of its child.
  output_of(
      fmt::format("/usr/bin/time -f '%e %U %S %M' -o '{}' '{}/../tools/lasius' train '{}' "
                  "--task {} --threads 1 --json -o '{}' {}",
                  usage.string(), LASIUS_BENCH_BUILD, split.train().string(), split.task_name(),
                  model.string(), flags));
  double seconds = 0;
  double user_seconds = 0;
  double system_seconds = 0;
  double kibibytes = 0;
  std::ifstream numbers(usage);
  if (!(numbers >> seconds >> user_seconds >> system_seconds >> kibibytes))
    throw Error("GNU time did not give the time and the memory");
  const Model saved = Model::load(model);
  return {.loss = test_loss(saved, split),
          .seconds = seconds,
          .cpu_seconds = user_seconds + system_seconds,
          .peak_megabytes = kibibytes * 1.024e-3,
          .weights = saved.weights()};
}

}  // namespace lasius::bench
