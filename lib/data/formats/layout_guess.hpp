#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "data/formats/sample.hpp"
#include "lasius/dataset.hpp"

// Where the table is in a delimited file.
namespace lasius::detail {

/// Titles, notes and units take up no more rows than this.
inline constexpr std::size_t longest_preamble = 30;

struct Layout {
  std::optional<std::size_t> header;  ///< Its row.
  std::size_t body = 0;          ///< The first row of data. Others before it are titles or units.
  TextRow names;                 ///< For each column; empty where it has none.
  std::size_t width = 0;         ///< The usual number of cells, with empty ones at the end.
  std::vector<bool> numeric{};   ///< For each of those cells.
  bool header_in_doubt = false;  ///< The first row has numbers that could be names or data.
};

/// `after_blank` says of each row whether a blank line came before it.
Layout guess_layout(TextRows rows, const std::vector<bool>& after_blank, const Dialect& dialect,
                    std::span<const Column> expected);

/// What Excel's line sep=; names.
std::optional<char> hinted_separator(std::string_view line);

/// `row` has a cell that is not empty.
std::string skipping_notice(std::size_t line, const TextRow& row, std::string_view as);

}  // namespace lasius::detail
