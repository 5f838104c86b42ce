#pragma once

#include <span>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"

// What the first rows of a delimited file say about the rest.
namespace lasius::detail {

using TextRow = std::vector<std::string>;
using Sample = std::span<const TextRow>;

/// The share of rows that have the most common width, or 0 if that width is 1.
double consistency(Sample rows);

bool guess_header(Sample rows, std::span<const Column> expected);

/// Numeric if the column is all numbers, or so nearly that the rest must be mistakes.
ColumnType guess_type(Sample rows, std::size_t column);

}  // namespace lasius::detail
