#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "learners/common/search_group.hpp"
#include "learners/design/candidate.hpp"
#include "learners/design/design_checkpoint.hpp"
#include "learners/design/shares.hpp"

namespace lasius::detail {

/// Gets the networks of designs: from the checkpoint, from other processes, or by training them
/// side by side. What it is made from must outlive it. Use it inside Workers::run.
class DesignTrainer {
 public:
  /// A request for a candidate's first networks, up to this many.
  struct Order {
    Candidate* candidate;
    std::size_t networks;
  };

  DesignTrainer(const DesignTask& task, SearchGroup& group);

  /// Adds a candidate, whose address stays valid. `setup` may be null.
  Candidate& enter(Design design, std::unique_ptr<NetworkSetup> setup = nullptr);
  [[nodiscard]] std::deque<Candidate>& candidates() { return candidates_; }

  /// Gives the candidates their setups, and the networks their errors. Returns false if the
  /// deadline or an interruption has left some of them out.
  bool score(std::span<const Order> orders);

  /// As `score`, but every network gets its weights, by a shortened descent if time is short.
  void build(std::span<const Order> orders);

  /// From here on, a network is scored by its mean with this candidate's network of the same fold.
  /// A model averages the noise of single networks away, and so does that mean, in part. It also
  /// favours designs whose mistakes differ, as a blend does.
  void set_partner(const Candidate& partner);

  /// Frees the memory of a candidate's weights. They are trained again if they are wanted after
  /// all.
  void retire(Candidate& candidate);

  /// Why no more networks should be requested; `running` if there is no reason.
  [[nodiscard]] StopReason stop_reason() const;
  [[nodiscard]] SearchGroup& group() { return group_; }

 private:
  struct Job {
    Candidate* candidate;
    std::size_t member;
    std::optional<NetworkRecord> record{};
  };
  enum class Need { errors, weights };

  void prepare(std::span<const Order> orders);
  bool fill(std::span<const Order> orders, Need need);
  void train_here(std::span<Job> jobs, Need need);
  void train_elsewhere(std::span<Job> jobs);
  void score_with_partner(Job& job) const;

  const DesignTask& task_;
  SearchGroup& group_;
  DesignCheckpoint checkpoint_;
  std::deque<Candidate> candidates_;
  FoldOutputs partner_;
  bool is_out_of_time_ = false;
};

}  // namespace lasius::detail
