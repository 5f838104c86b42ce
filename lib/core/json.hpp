#pragma once

#include <concepts>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "core/checks.hpp"

// For headers that only name the type. Its definition is slow to compile.
namespace lasius::detail {

template <class Value, class Unused = void>
struct JsonSerializer : nlohmann::adl_serializer<Value> {};

/// The usual one would cast any number to an integer, even a fraction or one that overflows it.
template <std::integral Whole>
  requires(!std::same_as<Whole, bool>)
struct JsonSerializer<Whole> : nlohmann::adl_serializer<Whole> {
  template <class AnyJson>
  static void from_json(const AnyJson& json, Whole& value) {
    if (json.is_number_float()) fail<OptionError>("{} stands for an integer", json.dump());
    nlohmann::adl_serializer<Whole>::from_json(json, value);
  }
};

using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                         std::uint64_t, double, std::allocator, JsonSerializer>;

}  // namespace lasius::detail
