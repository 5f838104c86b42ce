#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "continuous/search/archive.hpp"
#include "continuous/search/box.hpp"
#include "continuous/search/ledger.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"

namespace lasius::detail {

/// What a search shares with its ants.
template <class Real>
struct SearchState {
  const Ledger<Real>& ledger;
  Box<Real> box;
  Archive<Real> archive{box.padded_dimensions()};
  std::uint64_t key = 0;         ///< Names this generation's random streams.
  bool exact_gradients = false;  ///< Whether solutions that want a gradient get one.
  /// Points of earlier generations that are still being evaluated.
  std::vector<std::vector<Real>> under_way{};

  [[nodiscard]] const Ranking& ranking() const { return ledger.ranking(); }
  /// The best solution of the finished generations, whose evaluations `evaluations` counts.
  [[nodiscard]] const Solution<Real>& best() const { return ledger.settled_best(); }
  [[nodiscard]] std::size_t evaluations() const { return ledger.settled_evaluations(); }
  [[nodiscard]] bool is_first_generation() const {
    return ledger.stop_rule().counts().batches == 0;
  }
  [[nodiscard]] bool is_constrained() const {
    return !best().constraints.empty() || box.region() != nullptr;
  }
  /// The limit on the search's evaluations.
  [[nodiscard]] std::optional<std::size_t> budget() const {
    return ledger.stop_rule().options().max_evaluations;
  }

  [[nodiscard]] Random stream(std::size_t ant) const { return Random(stream_key(key, ant)); }
  /// A random stream that is the same in every generation.
  [[nodiscard]] Random lasting_stream(std::size_t number) const {
    return Random(stream_key(~ledger.stop_rule().options().seed, number));
  }

  /// Draws each ant from the box's start ranges.
  void draw_uniformly(Batch<Real> ants) const {
    constexpr std::size_t nanoseconds_a_draw = 2;
    const std::size_t draws = ants.size() * box.dimensions();
    parallel_for(ants.size(), static_cast<double>(nanoseconds_a_draw * draws),
                 [&](std::size_t a) { box.draw(stream(a), ants[a]->point.data()); });
  }
};

}  // namespace lasius::detail
