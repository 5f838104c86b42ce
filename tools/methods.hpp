#pragma once

#include <string>

#include "lasius/continuous.hpp"
#include "values.hpp"

namespace lasius::cli {

/// A method as --method gives it.
struct NamedMethod {
  std::string name = "aco-rg";  ///< As typed, with its parameters.
  Method method = AcoRg{};
};

/// Reads NAME[:KEY=VALUE...].
NamedMethod read_method(const Value& value);

inline constexpr const char* method_help =
    "aco-rg (default) or aco-r, then any :KEY=VALUE of\n"
    "archive, ants, q, xi; for aco-rg also rho, floor";

}  // namespace lasius::cli
