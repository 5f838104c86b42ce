#pragma once

#include <string>

#include "lasius/shipping.hpp"
#include "program/program.hpp"

namespace lasius::detail {

/// Throws OptionError unless the graph's name is text, and Error if lasius was built without ONNX.
Export onnx_graph_of(const Shipment& shipment, const std::string& name);

}  // namespace lasius::detail
