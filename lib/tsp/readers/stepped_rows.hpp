#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "data/formats/sample.hpp"
#include "data/text/line_reader.hpp"
#include "lasius/dataset.hpp"

// Half of a matrix, in rows that each have one cost more than the last, or one less. The guesses of
// the CSV reader need rows of one width, and would take the short ones for titles.
namespace lasius::detail {

/// Such a file as a square matrix, whose diagonal and other half are empty.
struct SteppedRows {
  char separator = ',';
  /// One for each city. Its first cell is the city's name, which is empty if the file has none.
  std::vector<TextRow> rows{};
  std::vector<std::size_t> lines{};  ///< Each row's line; 0 for one that the file leaves out.
};

/// The file may leave out the diagonal, and may have names on either edge and titles on top. Unset
/// for a file of any other shape. It rewinds.
std::optional<SteppedRows> read_stepped_rows(LineReader& lines, const Dialect& dialect);

}  // namespace lasius::detail
