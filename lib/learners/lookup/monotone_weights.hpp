#pragma once

#include <span>

#include "learners/lookup/lookup_network.hpp"

namespace lasius::detail {

/// Moves the weights to near ones with which the last output follows the inputs' directions, and
/// the first of two opposes them. The hidden units must never fall.
///
/// The first half of each layer's units are monotone: the curves of those inputs reach only them,
/// and they reach only later monotone units and the outputs, with weights of one sign.
void make_monotone(const LookupNetwork& network, std::span<const int> directions,
                   LookupWeights& weights);

}  // namespace lasius::detail
