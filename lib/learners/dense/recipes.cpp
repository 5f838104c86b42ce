#include "learners/dense/recipes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/aligned.hpp"

namespace lasius::detail {
namespace {

/// Weight decay decides how much of the layer is used, so it only has to be wide enough.
std::size_t tuned_width(const TableShape& table) {
  constexpr double narrowest = 12;
  constexpr double widest = 144;
  constexpr std::size_t kernel_tile_units = 6;
  const double width =
      std::sqrt(static_cast<double>(table.rows)) + static_cast<double>(table.outputs);
  const auto units = static_cast<std::size_t>(std::clamp(width, narrowest, widest));
  return round_up(units, kernel_tile_units);
}

std::size_t paper_width(const TableShape& table) { return table.inputs + table.outputs; }

constexpr std::array tuned_activations{Activation::tanh, Activation::relu};
constexpr std::array paper_activations{Activation::logistic};

/// In steps of about three, from a nearly linear model to a nearly free one.
constexpr std::array tuned_decays{30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001};

constexpr RecipeSettings tuned_recipe{.scaling = Scaling::standard,
                                      .clipping = Clipping::far,
                                      .activations = tuned_activations,
                                      .class_loss = Loss::cross_entropy,
                                      .hidden_width = tuned_width,
                                      .decays = tuned_decays,
                                      .unvalidated_decay = 1,
                                      .most_networks = 4,
                                      .short_limits = true};

/// Abdelbar and Salama's.
constexpr RecipeSettings paper_recipe{.scaling = Scaling::unit_interval,
                                      .clipping = Clipping::none,
                                      .activations = paper_activations,
                                      .class_loss = Loss::squared,
                                      .hidden_width = paper_width,
                                      .decays = {},
                                      .unvalidated_decay = 0,
                                      .most_networks = 1,
                                      .short_limits = false};

/// In the order of Recipe.
constexpr std::array recipes{tuned_recipe, paper_recipe};

}  // namespace

const RecipeSettings& settings_of(Recipe recipe) {
  return recipes.at(static_cast<std::size_t>(recipe));
}

}  // namespace lasius::detail
