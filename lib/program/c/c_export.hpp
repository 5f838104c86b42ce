#pragma once

#include <string>

#include "program/program.hpp"

namespace lasius::detail {

/// A C99 header, whose symbols begin with `name`. Throws OptionError unless that is an identifier.
std::string c_header_of(const Shipment& shipment, const std::string& name);

}  // namespace lasius::detail
