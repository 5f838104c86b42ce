#pragma once

#include <functional>
#include <string>

#include "model/model_parts.hpp"

// The model file, which docs/formats.md describes.
namespace lasius::detail {

std::string write_model(const Model& model);

/// Reads one entry of `members`. The parts have their schema and their outputs by then.
using MemberReader = std::function<MemberPointer(const Json& entry, const ModelParts& parts)>;

/// Of today's version. Throws as JsonFormat::expect does.
ModelParts read_model(const Json& json, const MemberReader& read_member);

}  // namespace lasius::detail
