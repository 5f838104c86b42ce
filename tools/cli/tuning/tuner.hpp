#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lasius/continuous.hpp"
#include "process/children.hpp"
#include "tuning/evaluation_log.hpp"
#include "tuning/program_files.hpp"

namespace lasius::cli {

/// Drives a colony with a user's command as its objective.
class Tuner {
 public:
  struct Job {
    CommandLine command{};  ///< With {NAME} and {id} to fill in.
    ProgramFiles program_files{};
    RunOutput output{};
    /// How many numbers each run of the history has, which the program's must match.
    std::set<std::size_t> earlier_counts{};
    /// It gives up if this many runs fail before the search has any value; 0: never.
    std::size_t max_failures = 10;
    std::optional<std::string> checkpoint{};
    RunPolicy policy{};
    WorkerRanks workers{};
  };

  /// `notify` gets a line about each of the first runs that fail, and about idle workers.
  Tuner(Colony& colony, EvaluationLog& log, Job job,
        std::function<void(const std::string&)> notify);

  Result<std::vector<double>> run();

  /// Whether it gave up because its first runs all failed.
  [[nodiscard]] bool gave_up() const {
    return job_.max_failures > 0 && first_failures_ == job_.max_failures;
  }

  /// The cause of the latest failure, with what the program said. Empty if none failed.
  [[nodiscard]] const std::string& last_failure() const { return last_failure_; }

 private:
  using Entry = EvaluationLog::Entry;
  using Clock = std::chrono::steady_clock;

  void run_generations();
  /// Returns whether every entry has an answer.
  bool run_unfinished(std::span<Entry* const> entries);
  void note_idle_workers(std::size_t generation_size);

  void run_asynchronously();
  /// Null if there is nothing to run now.
  Entry* next_to_run();
  /// Tells the colony the result, and once more for each time that it asked again meanwhile.
  void tell_finished(Entry& entry);

  /// Runs the entries that `next` gives, and logs each before `done` gets it.
  void run_entries(const std::function<Entry*()>& next, const std::function<void(Entry&)>& done);
  /// `place` counts the runs that were started before it.
  void record_run(Entry& entry, std::size_t place, const ProcessOutcome& ended);
  /// Throws Error if the numbers do not match those of the history.
  void check_success(std::span<const double> numbers);
  [[nodiscard]] std::optional<Seconds> time_left() const;
  [[nodiscard]] Evaluation evaluation_of(Entry& entry) const;
  void save(bool closing);

  Colony* colony_;
  EvaluationLog* log_;
  Job job_;
  std::function<void(const std::string&)> notify_;
  std::size_t runs_ = 0;
  std::size_t failures_ = 0;
  std::size_t first_failures_ = 0;     ///< Among the first `max_failures` runs that were started.
  std::set<std::size_t> running_ids_;  ///< The runs under way in an asynchronous search.
  std::multimap<std::size_t, std::vector<double>> asked_again_;  ///< By the id of a run under way.
  std::size_t numbers_a_run_ = 0;  ///< How many numbers the first successful run printed.
  bool has_noted_idle_workers_ = false;
  bool began_with_value_;
  std::string last_failure_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_save_{};
};

}  // namespace lasius::cli
