#pragma once

#include "model/model_parts.hpp"

// The key `outputs` of the model file: all that comes after the members.
namespace lasius::detail {

Json write_outputs(const ModelParts& parts);

/// The parts must have their schema. Throws as JsonFormat::expect does.
void read_outputs(const Json& json, ModelParts& parts);

}  // namespace lasius::detail
