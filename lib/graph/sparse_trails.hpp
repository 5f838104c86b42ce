#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "graph/pheromone.hpp"

namespace lasius::detail {

/// The trails of a large graph. It lists only those that differ from the trail that no ant has
/// taken.
class SparseTrails final : public TrailTable {
 public:
  struct Listed {
    int choice;
    float trail;
  };

  SparseTrails(std::size_t states, bool symmetric);

  [[nodiscard]] float trail(Step step) const {
    const std::span<const Listed> own = listed(step.state);
    const auto found = std::ranges::lower_bound(own, step.choice, {}, &Listed::choice);
    return found != own.end() && found->choice == step.choice ? found->trail : untaken_;
  }
  /// By rising choice.
  [[nodiscard]] std::span<const Listed> listed(int state) const {
    return rows_[static_cast<std::size_t>(state)];
  }
  [[nodiscard]] float untaken() const { return untaken_; }
  void set_trail(Step step, float trail);

  void update_path(const Path& path, float kept, float added) override;
  void evaporate(float kept, float lowest, float highest) override;

 private:
  bool symmetric_;
  float untaken_ = 1;
  std::vector<std::vector<Listed>> rows_;
};

}  // namespace lasius::detail
