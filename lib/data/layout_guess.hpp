#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "data/column_guess.hpp"

// Where the table is in a delimited file.
namespace lasius::detail {

/// How much like a table the rows look, from 0 to 1.5; 0 if they have one column.
double tabularity(Sample rows);

struct Layout {
  std::optional<std::size_t> header;  ///< Its row.
  std::size_t body = 0;   ///< The first row of data. Others before it are titles or units.
  TextRow names;          ///< For each column; empty where it has none.
  std::size_t width = 0;  ///< The usual number of cells, with empty ones at the end.
};

/// `after_blank` says of each row whether a blank line came before it.
Layout guess_layout(Sample rows, const std::vector<bool>& after_blank, const Dialect& dialect,
                    std::span<const Column> expected);

/// A row that is no data if it comes last: a sum, or a sentence alone.
bool is_footer(std::span<const Cell> cells, std::size_t columns);

}  // namespace lasius::detail
