#pragma once

#include <functional>
#include <span>
#include <string>

#include "process/worker_ranks.hpp"

namespace lasius::cli {

/// The MPI ranks, if the arguments have --mpi; otherwise this process alone.
class Cluster {
 public:
  explicit Cluster(std::span<char*> arguments);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();  // NOLINT(performance-trivially-destructible): it is not trivial with MPI

  /// Whether this is the process that prints and writes.
  [[nodiscard]] bool leads() const { return rank_ == 0; }

  /// Every rank takes the step. If it throws on one, it throws on all, so that none is left
  /// waiting.
  void prepare(const std::function<void()>& step) const;

  using Lead = std::function<void(const WorkerRanks&)>;
  using Answer = std::function<std::string(const std::string& job)>;

  /// The leader calls `lead`, and the others `answer` its jobs. Throws OptionError if --mpi was
  /// given to a build without it. Once any rank is interrupted, so is the leader, and the jobs that
  /// were not begun get no answer or an empty one.
  void run(const Lead& lead, const Answer& answer) const;

 private:
  bool wanted_;
  int rank_ = 0;
};

}  // namespace lasius::cli
