#pragma once

#include <string_view>
#include <vector>

#include "simd/kernels.hpp"

namespace lasius::detail {

/// The kernel sets that this CPU runs, narrowest first.
std::vector<const Kernels*> supported_kernels();

/// The set of this name, or the widest for an empty one. Throws OptionError.
const Kernels& select_kernels(std::string_view name);

/// The set in use, chosen once: the one that LASIUS_ISA names, else the widest.
const Kernels& kernels();

}  // namespace lasius::detail
