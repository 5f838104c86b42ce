#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "graph/pheromone.hpp"

namespace lasius::detail {

/// Rejection sampling for the random-proportional rule. Once trails have formed, two of a state's
/// candidates have nearly all the weight. Only those two are looked up in the ant's mask, and the
/// others are assumed to be allowed. A draw that meets a forbidden one is rejected, and the caller
/// then spins the whole roulette wheel, so the probabilities stay exact.
class TopTwoSampler {
 public:
  static constexpr int rejected = -1;  // all bits are set

  /// `trails` must have `width` candidates a state, at least 2, and outlive it.
  TopTwoSampler(const Pheromone& trails, std::size_t states, std::size_t width)
      : trails_(&trails), width_(width), rows_(states) {}

  /// Call it inside Workers::run whenever the trails have changed. Draw only while `pays()`.
  void refresh();

  /// Whether the trails have converged enough that most draws will be accepted.
  [[nodiscard]] bool pays() const { return pays_; }

  /// `allowed` has 1 or 0 for each choice, and `uniform` is from 0 to 1.
  [[nodiscard]] int draw(std::size_t state, const float* allowed, float uniform) const {
    const Row& row = rows_[state];
    const float first = row.weights[0] * allowed[row.choices[0]];
    const float both = first + row.weights[1] * allowed[row.choices[1]];
    const float target = uniform * (both + row.others);
    // Written without branches that would be hard to predict.
    const int is_promising = static_cast<int>(both > least_lead * row.others);
    const float excess = (target - both) * static_cast<float>(is_promising);
    if (excess > 0) [[unlikely]]
      return draw_other(state, allowed, excess);
    const int choice =
        row.choices[static_cast<int>(target >= first) & static_cast<int>(both > first)];
    return choice | (is_promising - 1);
  }

 private:
  /// Unless the two outweigh the others by this factor, a draw is rejected at once.
  static constexpr float least_lead = 3;

  struct Row {
    std::array<int, 2> choices;  ///< The two heaviest candidates.
    std::array<float, 2> weights;
    float others;  ///< The total weight of the rest.
  };

  [[nodiscard]] Row find_top_two(std::size_t state) const;
  [[nodiscard]] bool have_trails_formed() const;
  [[nodiscard]] int draw_other(std::size_t state, const float* allowed, float target) const;

  const Pheromone* trails_;
  std::size_t width_;
  std::vector<Row> rows_;
  bool pays_ = false;
};

}  // namespace lasius::detail
