#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "lasius/continuous.hpp"

// For the command, and not installed: the continuous methods and their parameters, by name.
namespace lasius {

/// A field of a method's or a local search's options.
struct MethodParameter {
  std::string_view name;  ///< Of the field, in C++ and in checkpoints.
  std::string_view key;   ///< Its short name in the command's --method.
  std::variant<std::size_t*, std::optional<std::size_t>*, double*, std::optional<double>*> field;
};

struct MethodInfo {
  std::string_view name{};  ///< In --method and in checkpoints.
  std::vector<MethodParameter> parameters{};
  bool needs_gradient = false;
  bool published = false;  ///< If so, it trains by Recipe::paper unless told otherwise.
  LocalSearch usual_local_search{};
};

struct LocalSearchInfo {
  std::string_view name{};
  std::vector<MethodParameter> parameters{};
};

/// One of each, with its defaults. The first is that of a default search.
LASIUS_API std::vector<Method> all_methods();
LASIUS_API std::vector<LocalSearch> all_local_searches();

/// The parameters point into the argument, and are valid while it holds the same alternative.
LASIUS_API MethodInfo method_info(Method& method);
LASIUS_API LocalSearchInfo local_search_info(LocalSearch& search);

}  // namespace lasius
