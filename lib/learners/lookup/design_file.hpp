#pragma once

#include <span>

#include "core/json_file.hpp"
#include "lasius/dataset.hpp"
#include "lasius/design.hpp"

// A design as the model file has it.
namespace lasius::detail {

Json write_design(const Design& design);

/// Checks that it could be trained on these inputs. Throws as JsonFormat::expect does.
Design read_design(const Json& json, std::span<const Column> inputs);

}  // namespace lasius::detail
