#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.hpp"
#include "process/worker_ranks.hpp"

// An experiment's trainings on other ranks. Each rank reads the tables itself, so a job is a line
// "RUN SECONDS", with a run and its share of the time limit, and then the library's own job.
namespace lasius::cli {

/// A run's trainings, as `answer_job` gives them. One that did not finish is empty.
using TrainingOutcomes = std::vector<std::string>;

/// Has the workers do every training, and returns the outcomes of each run. Ends early on Ctrl-C.
std::vector<TrainingOutcomes> train_remotely(const Experiment& experiment,
                                             const WorkerRanks& workers);

/// A worker's side of `train_remotely`.
std::string answer_training_job(const Experiment& experiment, const std::string& job);

}  // namespace lasius::cli
