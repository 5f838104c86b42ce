#pragma once

#include <string>
#include <vector>

#include "lasius/internal/value.hpp"
#include "lasius/space.hpp"

// Variables and their values, as the command line spells them.
namespace lasius::cli {

inline constexpr const char* variable_help =
    "x=-5:5, rate=1e-5:1:log, n=1:64:int, size=1:1024:log-int,\ngauge=0.2,0.3,0.5:ordered or "
    "kind=a,b,c; "
    "give it once for each variable";

/// `read_variable` and `read_point` throw OptionError for bad text.
Variable read_variable(const Value& spec);

/// Makes variables depend on another, as in depth:kind=tree,forest.
void read_condition(const Value& spec, Space& space);

/// A value for each variable, as in 1,mild or x=1,kind=mild. Named values may leave out the
/// variables that do not apply.
std::vector<double> read_point(const Value& text, const Space& space);

/// A label, or the shortest number that reads back exactly.
std::string value_text(const Variable& variable, double value);

inline bool takes_whole_numbers(const Variable& variable) {
  return variable.kind() == Variable::Kind::integer ||
         variable.kind() == Variable::Kind::log_integer;
}

/// Any legal value, for a variable that does not apply.
inline double stand_in(const Variable& variable) { return variable.start().lower; }

}  // namespace lasius::cli
