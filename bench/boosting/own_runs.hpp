#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "boosting/fit.hpp"
#include "boosting/split.hpp"
#include "lasius/mlp.hpp"

// lasius on a split. Like the peers, it is told the task and to use one thread.
namespace lasius::bench {

/// Times `train` alone, with the table in memory. Gives geometric means over this many seeds.
Fit fit_in_memory(const Split& split, TrainOptions options = {}, std::size_t seeds = 3);

/// Of the whole `lasius train` command, which also reads the table and saves the model.
struct CommandRun {
  double loss = 0;  ///< Of the saved model, as in Fit.
  double seconds = 0;
  double cpu_seconds = 0;
  double peak_megabytes = 0;
  std::size_t weights = 0;
};

/// Commands with different `flags` may run at the same time.
CommandRun run_train_command(const Split& split, const std::string& flags = "");

}  // namespace lasius::bench
