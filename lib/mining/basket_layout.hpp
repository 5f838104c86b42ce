#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lasius/mining.hpp"
#include "mining/basket_rows.hpp"

namespace lasius::detail {

/// How a file holds its baskets, as far as its first rows tell.
struct BasketLayout {
  BasketFormat format = BasketFormat::baskets;
  char separator = ',';
  std::size_t titles = 0;           ///< The rows above the header or the data.
  bool has_header = false;          ///< A table's own reader finds it, unless it `is_of_marks`.
  bool is_of_marks = false;         ///< A table whose cells all say yes or no.
  bool first_may_be_title = false;  ///< The first basket has only words that no other has.
  bool may_be_pairs = false;
  std::size_t transaction_column = 0;  ///< Used only for the layout of pairs.
  std::size_t item_column = 1;
  Words items{};  ///< The items of the first rows.
};

/// Throws Error if the rows may be baskets as well as pairs. A one-hot table is a `table` here.
BasketLayout guess_basket_layout(LineReader& lines, std::optional<BasketFormat> format,
                                 const Dialect& dialect);

}  // namespace lasius::detail
