#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "children.hpp"
#include "evaluation_log.hpp"
#include "lasius/continuous.hpp"

namespace lasius::cli {

/// Drives a colony with a user's command as its objective.
class Tuner {
 public:
  struct Job {
    CommandLine command{};  ///< With {NAME} and {id} to fill in.
    std::size_t equalities = 0;
    std::optional<std::string> checkpoint{};
    Supervision supervision{};
    Command::Team team{};
  };

  /// `notify` gets a line about each of the first runs that fail.
  Tuner(Colony& colony, EvaluationLog& log, Job job,
        std::function<void(const std::string&)> notify);

  Result<std::vector<double>> run();

 private:
  using Points = std::span<const std::span<const double>>;
  using Clock = std::chrono::steady_clock;

  /// Returns whether every point has an answer.
  bool run_new_points(Points points);
  [[nodiscard]] CommandLine filled(std::span<const double> point, std::size_t id) const;
  void take(std::span<const double> point, const Ended& ended);
  [[nodiscard]] Evaluation evaluation_of(EvaluationLog::Entry& entry) const;
  void save();

  Colony* colony_;
  EvaluationLog* log_;
  Job job_;
  std::function<void(const std::string&)> notify_;
  std::size_t runs_ = 0;
  std::size_t failures_ = 0;
  Clock::time_point next_save_{};
};

}  // namespace lasius::cli
