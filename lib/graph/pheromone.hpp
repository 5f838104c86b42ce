#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "lasius/graph.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// Trails, as an update sees them.
class TrailTable {
 public:
  virtual ~TrailTable() = default;

  /// tau <- kept x tau + added, once for each trail on the path, however often the path uses it.
  virtual void update_path(const Path& path, float kept, float added) = 0;
  /// tau <- kept x tau for all trails, which are then held within the limits.
  virtual void evaporate(float kept, float lowest, float highest) = 0;
};

/// A table of trails, and the weights tau^alpha eta^beta that ants draw by. Trails start at 1. Its
/// rows are padded for the kernels, with weights of 0.
class Pheromone final : public TrailTable {
 public:
  /// Trails and heuristics stay within these, so that their product fits a float.
  static constexpr float min_trail = 1e-15F;
  static constexpr float max_trail = 1e15F;

  struct Shape {
    std::size_t states = 1;
    std::size_t width = 0;  ///< The choices, or the candidates, of a state.
    bool symmetric = false;
    bool by_component = false;  ///< One row serves every state.
    double trail_power = 1;
  };

  /// Throws Error if the table would not fit in memory.
  explicit Pheromone(const Shape& shape);

  /// Keeps a state's trails on these choices only. Call it for all states or for none. A
  /// choice that ants can take must not be listed twice.
  void set_candidates(std::size_t state, std::span<const int> choices);
  /// `heuristic` is eta for each place in the row, and `power` is beta.
  void set_heuristic(std::size_t state, std::span<const double> heuristic, double power);

  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] const float* weights(std::size_t state) const { return &weights_[state * stride_]; }
  [[nodiscard]] const int* candidates(std::size_t state) const {
    return &candidates_[state * stride_];
  }
  /// Asks for the start of a state's weights and candidates, ahead of a draw.
  void prefetch(std::size_t state) const {
    for (const std::size_t at : {std::size_t{0}, std::min(widest_lanes, stride_ - 1)}) {
      __builtin_prefetch(weights(state) + at);
      __builtin_prefetch(candidates(state) + at);
    }
  }
  [[nodiscard]] float trail(Step step) const { return trails_[*slot(step)]; }

  void set_trail(Step step, float trail);
  /// Lets ants draw as from `other`, of which this is a copy.
  void copy_weights(const Pheromone& other) { weights_ = other.weights_; }

  void update_path(const Path& path, float kept, float added) override;
  void evaporate(float kept, float lowest, float highest) override;

 private:
  /// The index into the arrays, or nothing for a step that has no trail.
  [[nodiscard]] std::optional<std::size_t> slot(Step step) const;
  [[nodiscard]] float weight_of(std::size_t slot) const;

  Shape shape_;
  std::size_t stride_;
  AlignedVector<float> trails_;
  AlignedVector<float> heuristics_;  ///< eta^beta, over the largest in its row.
  AlignedVector<float> weights_;
  AlignedVector<int> candidates_;
  std::vector<std::uint8_t> is_updated_;    ///< Whether the running `update_path` has met a slot.
  std::vector<std::size_t> updated_slots_;  ///< Where `is_updated_` is set.
};

}  // namespace lasius::detail
