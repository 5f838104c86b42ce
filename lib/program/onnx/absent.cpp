#include "core/checks.hpp"
#include "program/onnx/onnx_export.hpp"

namespace lasius::detail {

Export onnx_graph_of(const Shipment& /*shipment*/, const std::string& /*name*/) {
  throw Error("this lasius was built without ONNX; install ONNX and protobuf, and build it again");
}

}  // namespace lasius::detail
