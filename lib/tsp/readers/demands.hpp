#pragma once

#include <string>
#include <string_view>

#include "data/formats/sample.hpp"
#include "lasius/instance.hpp"

// Side constraints, such as capacities. Any part not known to describe a city counts as one.
namespace lasius::detail {

/// Throws Error with the notice's code, unless the options ask for a tour by distance alone.
/// `part` names what the file has, as in "the keyword 'CAPACITY'".
void refuse_demand(const std::string& file, std::string_view part, const Notice& notice,
                   const InstanceOptions& options);

/// Whether a heading has a word such as demand, capacity or due.
bool names_a_demand(std::string_view heading);

/// Whether a column beside the coordinates has such a heading, or holds amounts or times that
/// neither count the rows nor have a heading such as id, zip or population.
bool may_hold_demands(std::string_view heading, TextRows rows, std::size_t column);

}  // namespace lasius::detail
