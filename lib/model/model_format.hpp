#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/json_file.hpp"
#include "data/text/strings.hpp"
#include "lasius/internal/spellings.hpp"

// What the parts of the model file share.
namespace lasius::detail {

inline constexpr JsonFormat model_format{"model", 3};

template <Spelt Enum>
Enum read_spelt(const std::string& name) {
  const std::optional<Enum> value = named<Enum>(name);
  model_format.expect(value.has_value(), "it has the unknown word " + in_quotes(name));
  return *value;
}

inline std::size_t read_index(const Json& json, std::size_t count, std::string_view problem) {
  model_format.expect(json.is_number_unsigned() && json < count, problem);
  return json;
}

inline std::vector<std::size_t> read_widths(const Json& json) {
  constexpr std::size_t too_many_units = 1U << 24U;
  std::vector<std::size_t> widths;
  for (const Json& units : json) {
    model_format.expect(units.is_number_unsigned() && units > 0 && units < too_many_units,
                        "a layer's size is bad");
    widths.push_back(units);
  }
  return widths;
}

}  // namespace lasius::detail
