#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "lasius/error.hpp"
#include "lasius/run.hpp"

// What the ants choose when they design a network. docs/training.md is the guide.
namespace lasius {

enum class Activation {
  logistic,
  tanh,
  relu,
  hard_swish,  ///< Only look-up networks have it, and by default.
};

/// How a look-up network takes a column.
enum class ColumnUse {
  unused,
  line,  ///< A number adds a multiple of one row of weights.
  /// A number interpolates between rows of weights at knots; so do a label's count and mean target.
  curve,
  labels,  ///< Each label has its own embedding; so has a repeated number, beside its curve.
};

/// The enumerator's name.
LASIUS_API std::string_view to_string(ColumnUse use);

/// The most knots of each kind of curve.
struct Knots {
  std::size_t numbers = 0;
  std::size_t times = 0;
  std::size_t statistics = 0;  ///< For the count or the mean target of a label.

  bool operator==(const Knots&) const = default;
};

/// A look-up network and the way to train it.
struct Design {
  std::vector<ColumnUse> columns{};  ///< One for each of `Model::inputs`.
  /// Feature crosses: pairs of inputs whose joint label gets curves, as a single label does.
  std::vector<std::array<std::size_t, 2>> crosses{};
  Knots knots{};
  std::vector<std::size_t> hidden{};
  std::optional<Activation> activation{};  ///< Unset: hard swish.
  double effort = 1;                       ///< Multiplies the usual number of epochs.
  double rate = 0;                         ///< Adam's learning rate at its peak.
  double weight_decay = 0;                 ///< How strongly Adam shrinks the weights.
  double dropout = 0;                      ///< The chance that a unit is off for a row.
  std::size_t networks = 0;                ///< How many of the model's networks have this design.
  double share = 0;                        ///< The weight of those networks in the model's mean.

  bool operator==(const Design&) const = default;
};

/// Who proposes the designs, and draws the trees' columns.
enum class Designer {
  ants,
  random,  ///< The same walks without pheromone, to measure what the ants add.
};

/// A design that a search has scored. Its share is 0 unless it is in the model.
struct TriedDesign {
  Design design{};
  /// The error of single networks on held-out rows: log loss, squared error over the target's
  /// variance, or a smoothed 1 - metric or mean cost. Corrected for the folds not scored.
  double error = 0;
  std::size_t folds = 0;    ///< The folds that the design was scored on: few for a poor one.
  std::size_t weights = 0;  ///< The number of weights in one network.
  Seconds elapsed{};        ///< From the start of the training to its last score.
};

}  // namespace lasius
