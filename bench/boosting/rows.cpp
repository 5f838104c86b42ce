// How the command's time and memory grow with ten times the rows, and its loss beside LightGBM's.
#include "boosting/boosters.hpp"
#include "boosting/made_tables.hpp"
#include "boosting/own_runs.hpp"
#include "boosting/targets.hpp"

namespace lasius::bench {
namespace {

struct SizeRun {
  std::size_t rows = 0;
  double true_loss = 0;
  CommandRun own;
  Fit quick;
  Fit peer;
};

SizeRun run_size(std::size_t rows, const Booster& peer) {
  const Split split(Task::classification, ".csv");
  const double true_loss = write_mixed_table(rows, split);
  return {rows, true_loss, run_train_command(split),
          fit_in_memory(split, {.effort = Effort::quick}, 1), peer.fit(split)};
}

Row size_row(const SizeRun& run) {
  return {static_cast<double>(run.rows),
          run.own.cpu_seconds,
          run.own.peak_megabytes,
          figure(run.own.loss, loss_digits),
          figure(run.peer.loss, loss_digits),
          figure(run.true_loss, loss_digits),
          figure(run.peer.cpu_seconds),
          figure(run.quick.loss, loss_digits),
          figure(run.quick.cpu_seconds)};
}

}  // namespace

void measure(Sheet& sheet) {
  constexpr double most_growth = 11;
  const Booster lightgbm(sheet, "lightgbm");
  const SizeRun small = run_size(large_table_rows / 10, lightgbm);
  const SizeRun large = run_size(large_table_rows, lightgbm);
  sheet.table("The whole `lasius train` command on a made table of 50 columns, on one thread",
              {"rows", "CPU s", "peak MB", "test log loss", "LightGBM's", "the truth's",
               "LightGBM's fit, CPU s", "quick's loss", "quick's fit, CPU s"},
              {size_row(small), size_row(large)});

  const double time = large.own.cpu_seconds / small.own.cpu_seconds;
  const double memory = large.own.peak_megabytes / small.own.peak_megabytes;
  const double loss = large.own.loss / large.peer.loss;
  const auto quick_ratio = [&](double Fit::*figure) {
    return std::max(small.quick.*figure / small.peer.*figure,
                    large.quick.*figure / large.peer.*figure);
  };
  show_targets(
      sheet, {at_most("CPU time, ten times the rows", time, most_growth),
              at_most("peak memory, ten times the rows", memory, most_growth),
              at_most("loss against LightGBM's, the large table", loss, 1),
              at_most("quick's CPU time over LightGBM's, the worse size",
                      quick_ratio(&Fit::cpu_seconds), 0.5),
              at_most("quick's loss over LightGBM's, the worse size", quick_ratio(&Fit::loss), 1)});
}

}  // namespace lasius::bench
