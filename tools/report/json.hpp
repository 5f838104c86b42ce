#pragma once

#include <nlohmann/json_fwd.hpp>

namespace lasius::inline report {

using Json = nlohmann::ordered_json;

}  // namespace lasius::inline report
