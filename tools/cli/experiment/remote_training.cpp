#include "experiment/remote_training.hpp"

#include <fmt/core.h>

#include <cmath>
#include <sstream>

#include "process/interruption.hpp"

namespace lasius::cli {
namespace {

/// Asks for a score with a dispatch that takes the jobs, and does none.
std::vector<std::string> jobs_of(const Experiment& experiment, std::size_t run) {
  std::vector<std::string> jobs;
  TrainOptions options = experiment.options_of(run);
  options.dispatch = [&](const NextJob& next, const OnAnswer& /*done*/) {
    while (const std::optional<std::string> job = next()) jobs.push_back(*job);
  };
  static_cast<void>(experiment.score(run, options));
  return jobs;
}

}  // namespace

/// The trainings of all runs are dispatched together, so that no rank waits for the end of a run.
std::vector<TrainingOutcomes> train_remotely(const Experiment& experiment,
                                             const WorkerRanks& workers) {
  std::vector<TrainingOutcomes> outcomes(experiment.runs());
  std::vector<std::string> jobs;
  std::vector<std::pair<std::size_t, std::size_t>> places;  // of each job's outcome
  for (std::size_t run = 0; run < experiment.runs(); ++run) {
    for (std::string& job : jobs_of(experiment, run)) {
      jobs.push_back(std::move(job));
      places.emplace_back(run, outcomes[run].size());
      outcomes[run].emplace_back();
    }
  }

  const Seconds time_limit = experiment.options_of(0).solver.run.time_limit.value_or(Seconds(0));
  const double rounds =
      std::ceil(static_cast<double>(jobs.size()) / static_cast<double>(workers.count));
  for (std::size_t job = 0; job < jobs.size(); ++job)
    jobs[job].insert(0, fmt::format("{} {}\n", places[job].first, time_limit.count() / rounds));
  workers.dispatch(in_turn(jobs), [&](std::size_t job, const std::string& outcome) {
    const auto [run, training] = places[job];
    outcomes[run][training] = outcome;
    return interruption().stop_requested() ? Next::stop : Next::proceed;
  });
  return outcomes;
}

std::string answer_training_job(const Experiment& experiment, const std::string& job) {
  std::size_t run = 0;
  double seconds = 0;
  std::istringstream(job) >> run >> seconds;

  TrainOptions options = experiment.options_of(run);
  RunOptions& limits = options.solver.run;
  if (limits.time_limit) limits.time_limit = Seconds(seconds);
  limits.cancel = interruption().get_token();
  return answer_job(experiment.table_of(run).data, options, job.substr(job.find('\n') + 1));
}

}  // namespace lasius::cli
