#pragma once

#include <nlohmann/json_fwd.hpp>

namespace lasius {

using Json = nlohmann::ordered_json;

}  // namespace lasius
