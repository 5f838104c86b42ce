#include "mining/marks.hpp"

#include <algorithm>
#include <array>

#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {

Mark mark_of(std::string_view cell) {
  // Spreadsheets write their truth values in the user's language.
  constexpr std::array no{"false", "no", "f", "n", "-", "falsch", "faux", "falso"};
  constexpr std::array yes{"true", "yes", "t", "y", "x", "wahr", "vrai", "verdadero", "vero"};
  if (const std::optional<double> number = number_by_either_sign(cell)) {
    if (*number == 0) return Mark::absent;
    if (*number == 1) return Mark::present;
    return *number > 0 ? Mark::amount : Mark::none;
  }
  const std::string word = folded(cell);
  if (std::ranges::count(no, word) > 0) return Mark::absent;
  return std::ranges::count(yes, word) > 0 ? Mark::present : Mark::none;
}

}  // namespace lasius::detail
