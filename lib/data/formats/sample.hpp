#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/text/cell_splitter.hpp"

// Rows kept as text, from which the shape of a delimited file is guessed. The thresholds of those
// guesses are rules of thumb, and each is described by what it trades off.
namespace lasius::detail {

using TextRow = std::vector<std::string>;
using TextRows = std::span<const TextRow>;

TextRow text_of(std::span<const Cell> cells);

/// Neither a number, nor a malformed one, nor a gap.
bool is_word(std::string_view cell);

/// A column's cells, without its gaps.
std::vector<std::string_view> filled_cells(TextRows rows, std::size_t column);

/// The commonest number of cells in `rows`, which must not be empty. The wider wins a tie.
std::size_t usual_width(TextRows rows);

}  // namespace lasius::detail
