#pragma once

#include "program/onnx/graph_inputs.hpp"

namespace lasius::detail {

/// The units after the operation, of the shape [rows, networks x units].
Tensor sums_of(const LookUp& look_up, GraphWriter& graph, GraphInputs& inputs);

}  // namespace lasius::detail
