#pragma once

#include "core/json_file.hpp"
#include "lasius/dataset.hpp"

// A column's name, type and notation, as the model file has them.
namespace lasius::detail {

Json write_column(const Column& column);

/// Throws as JsonFormat::expect does.
Column read_column(const Json& json);

}  // namespace lasius::detail
