#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "core/aligned.hpp"
#include "core/random.hpp"
#include "graph/guide_follower.hpp"
#include "graph/path_follower.hpp"
#include "graph/ruin.hpp"
#include "graph/walked.hpp"

namespace lasius::detail {

/// The implementation of Ant, and the memory for one walk after another. Each way of walking leaves
/// its result in `walked`.
struct alignas(cache_line) AntState {
  /// The trails must outlive it. Without them it can only walk along a path.
  explicit AntState(const GraphTrails* own_trails = nullptr);

  /// Draws every choice by the trails, with at least this chance of taking the heaviest.
  void walk_freely(const Walk& walk, Random stream, double greed = 0);
  void walk_behind(const Walk& walk, const Walked& guide, Turn turn, Random stream);
  /// As `replay`.
  void walk_along(const Walk& walk, const Path& path);

  int decide(std::span<const int> states, std::span<const int> allowed,
             std::span<const double> heuristic);
  void record(int state, int choice, std::size_t allowed) {
    walked.decisions.emplace_back() = {state, choice};
    walked.alternatives += allowed - 1;
  }
  /// Adds the latest decisions to the path, which is cheaper for many at once.
  void complete_path();
  void inherit();

  const GraphTrails* trails;
  GuideFollower guide_follower;
  Walked walked;
  std::size_t decisions_in_path = 0;
  Random own_stream{0};  ///< For `Ant::random`.
  std::size_t dead_ends = 0;
  bool has_inherited = false;
  /// If set, each draw adds how many other choices would be as hard to guess if all were alike.
  std::optional<double> breadth;

 private:
  enum class Lead { trails, guide, origin, path };

  void run(const Walk& walk, Lead lead, std::uint64_t random_key);
  int draw(std::span<const int> states, std::span<const int> allowed,
           std::span<const double> heuristic, std::span<const int> avoided);
  void add_breadth(std::span<const float> weights);

  Lead lead_ = Lead::trails;
  Random random_{0};
  double greed_ = 0;
  const Walked* earlier_ = nullptr;  ///< The guide, or the origin.
  const Path* path_ = nullptr;
  std::optional<PathFollower> path_follower_;
  std::optional<Turn> turn_;  ///< Until the guide's follower has begun.
  Ruin ruin_;
  AlignedVector<float> weights_;
};

}  // namespace lasius::detail
