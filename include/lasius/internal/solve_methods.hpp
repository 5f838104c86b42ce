#pragma once

#include <optional>
#include <string>

#include "lasius/instance.hpp"
#include "lasius/internal/value.hpp"

namespace lasius {

/// A method as --method gives it to `solve`.
struct LASIUS_API SolveMethod {
  std::string name = "default";
  std::optional<GraphMethod> textbook{};  ///< Unset: the problem's default.
  std::optional<std::size_t> ants{};      ///< Of the focused colony.
  std::optional<TourSearch> local_search{};
  std::optional<std::size_t> candidates{};

  /// About settings that are legal, but that defeat the method.
  [[nodiscard]] std::vector<Notice> notices() const;
  [[nodiscard]] TspOptions for_tours(const RunOptions& run) const;
  /// Throws OptionError for what only tours have.
  [[nodiscard]] QapOptions for_assignments(const RunOptions& run) const;
};

LASIUS_API Choices<TourSearch> tour_searches();

/// Reads NAME[:KEY=VALUE...].
LASIUS_API SolveMethod read_solve_method(const Value& value);

inline constexpr const char* solve_method_help =
    "default (for tours, focused), max-min, acs, ant-system, elitist,\n"
    "rank-based, ants, iteration-best or global-best, then any :KEY=VALUE of\n"
    "ants, local, candidates; for the textbook methods also alpha, beta, rho,\n"
    "q0, floor, reset_after, xi, wave, and weight, ranks or lower_bound where\n"
    "they apply; commas compare several";

/// The same for a user's walk, whose default also takes the key guides.
LASIUS_API GraphMethod read_walk_method(const Value& value);

}  // namespace lasius
