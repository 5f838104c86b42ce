#pragma once

#include <cstddef>
#include <span>

#include "data/scaling.hpp"
#include "lasius/mlp.hpp"

namespace lasius::detail {

struct TableShape {
  std::size_t rows;
  std::size_t inputs;
  std::size_t outputs;
};

/// What a recipe chooses where the options are silent. docs/training.md has them side by side.
struct RecipeSettings {
  Scaling scaling;
  Clipping clipping;
  /// The networks take these in turn: different activations err differently, and so average well.
  std::span<const Activation> activations;
  Loss class_loss;
  std::size_t (*hidden_width)(const TableShape& table);
  /// The weight decays that validation chooses among, the strongest first. Empty: no validation.
  std::span<const double> decays;
  double unvalidated_decay;
  std::size_t most_networks;
  /// Whether a search with a local search gets the short limits that such a search needs.
  bool short_limits;
};

const RecipeSettings& settings_of(Recipe recipe);

}  // namespace lasius::detail
