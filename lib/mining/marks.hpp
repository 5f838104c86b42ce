#pragma once

#include <string_view>

namespace lasius::detail {

/// What a cell of a one-hot table says of its column's item.
enum class Mark {
  absent,   ///< Such as False, no or 0.
  present,  ///< Such as True, yes, x or 1.
  amount,   ///< Another number above 0.
  none,
};

Mark mark_of(std::string_view cell);

inline bool is_yes_or_no(std::string_view cell) {
  const Mark mark = mark_of(cell);
  return mark == Mark::absent || mark == Mark::present;
}

}  // namespace lasius::detail
