#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "core/json_file.hpp"
#include "data/text/strings.hpp"

// What the parts of the model file share.
namespace lasius::detail {

inline constexpr JsonFormat model_format{"model", 3};

template <class Entry, std::size_t Count>
const Entry& entry_named(const std::array<Entry, Count>& entries, const std::string& name,
                         std::string_view kind) {
  const auto* found = std::ranges::find(entries, name, &Entry::name);
  model_format.expect(found != entries.end(),
                      fmt::format("there is no {} called {}", kind, in_quotes(name)));
  return *found;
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
