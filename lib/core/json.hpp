#pragma once

#include <nlohmann/json_fwd.hpp>

// For headers that only name the type. Its definition is slow to compile.
namespace lasius::detail {

using Json = nlohmann::ordered_json;

}  // namespace lasius::detail
