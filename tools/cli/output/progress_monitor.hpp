#pragma once

#include <stop_token>
#include <string>

#include "lasius/run.hpp"
#include "output/console.hpp"
#include "output/exit.hpp"
#include "output/history.hpp"

namespace lasius::cli {

/// Connects searches to the terminal while it lives: Ctrl-C and SIGTERM cancel them, and a line
/// shows their progress.
class ProgressMonitor {
 public:
  /// It records the searches' progress in `history`, unless that is null.
  ProgressMonitor(const Console& console, History* history);
  ProgressMonitor(const ProgressMonitor&) = delete;
  ProgressMonitor& operator=(const ProgressMonitor&) = delete;
  ~ProgressMonitor();

  /// Sets the options' `cancel` and `on_generation`. The progress line starts with `label`.
  void attach(RunOptions& run, const std::string& label);

  /// Removes the progress line, before anything else is printed.
  void clear_line();

  [[nodiscard]] Exit exit() const {
    return stop_.stop_requested() ? Exit::interrupted : Exit::done;
  }

  /// The exit status of a command that has no result.
  [[nodiscard]] Exit exit_after_failure() const {
    return stop_.stop_requested() ? Exit::interrupted : Exit::failed;
  }

 private:
  /// Adds to the curve of the progress's fold. A search's curves start at `first_curve`.
  void record(const std::string& label, std::size_t first_curve, const Progress& progress);
  void show(const std::string& label, const Progress& progress);

  History* history_;
  bool shows_progress_;
  bool line_shown_ = false;
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
  std::stop_source stop_;
};

}  // namespace lasius::cli
