#pragma once

#include <string>

#include "learners/lookup/lookup_member.hpp"

// The entry of look-up networks in the model file.
namespace lasius::detail {

Json write_features(const Features& features);
/// Checks every index, and throws as JsonFormat::expect does.
Features read_features(const Json& json, std::span<const Column> inputs);

/// As half floats, without the padding. Reading throws Error if they do not fit the network.
std::string write_lookup_weights(const LookupNetwork& network, const LookupWeights& weights);
LookupWeights read_lookup_weights(const LookupNetwork& network, const std::string& halves);

}  // namespace lasius::detail
