#pragma once

#include <optional>
#include <string>

#include "lasius/internal/value.hpp"
#include "lasius/mlp.hpp"

namespace lasius {

/// A method as --method gives it.
struct LASIUS_API NamedMethod {
  std::string name = "hybrid";  ///< As typed, with its parameters.
  Method method{};
  std::optional<LocalSearch> local_search{};

  /// The recipe that it trains with, unless told otherwise.
  [[nodiscard]] Recipe usual_recipe() const;
  [[nodiscard]] bool needs_gradient() const;

  void apply(SolverOptions& options) const {
    options.method = method;
    options.local_search = local_search;
  }
};

/// Reads NAME[:KEY=VALUE...].
LASIUS_API NamedMethod read_method(const Value& value);

/// The names and the keys that `read_method` takes.
LASIUS_API std::string method_help();

}  // namespace lasius
