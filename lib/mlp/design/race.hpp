#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "mlp/design/design_space.hpp"
#include "mlp/design/workshop.hpp"

namespace lasius::detail {

/// Scores designs on more folds the better they look, as in successive halving (Jamieson and
/// Talwalkar, 2016). What it is made from must outlive it.
class Race {
 public:
  /// The workshop's first entrant is the default, with all its folds. Only designs of at most
  /// `most_weights` can be finalists.
  Race(const DesignTask& task, const DesignSpace& space, Workshop& workshop,
       std::optional<std::size_t> most_weights);

  /// Races one generation, and returns its costs; unset if the workshop had to stop.
  std::optional<std::vector<double>> run_heat(std::vector<Design> designs);

  /// Gives the best designs their remaining folds, until there are finalists enough.
  void finish();

  /// The best designs that have all their folds, the best first. Within a budget, a search that was
  /// cut short may have none, and this then has the best design so far.
  [[nodiscard]] std::vector<Entrant*> finalists() const;

  /// The mean error that the entrant would be expected to have on all folds.
  [[nodiscard]] double error_of(const Entrant& entrant) const;

  /// What using this many suspect columns must gain, to be worth it.
  [[nodiscard]] double price_of(std::size_t suspects) const;

 private:
  using Measure = double NetworkRecord::*;

  /// The mean of the complete designs on this fold.
  [[nodiscard]] double par_of(std::size_t fold, Measure measure) const;
  /// The mean that the entrant would be expected to have on all folds.
  [[nodiscard]] double expected(const Entrant& entrant, Measure measure) const;
  bool advance(std::span<Entrant* const> entrants, std::size_t folds);
  [[nodiscard]] double cost_of(const Entrant& entrant) const;
  /// The entrants that fit the budget and have, or lack, all folds. The best comes first.
  [[nodiscard]] std::vector<Entrant*> ranked(bool complete) const;
  void free_memory();

  const DesignTask& task_;
  const DesignSpace& space_;
  Workshop& workshop_;
  std::optional<std::size_t> most_weights_;
  std::size_t first_folds_;               ///< Those that every design gets.
  std::vector<const Entrant*> complete_;  ///< Those that have all folds.
};

}  // namespace lasius::detail
