#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/formats/source_column.hpp"
#include "data/text/cell_splitter.hpp"
#include "data/text/line_reader.hpp"
#include "lasius/dataset.hpp"

namespace lasius::detail {

inline constexpr std::size_t most_columns = 100'000;

/// A file format, as columns and then rows of text.
class TableSource {
 public:
  virtual ~TableSource() = default;

  /// Reads the next row; false at the end. `cells` are as the last call has left them.
  virtual bool next(std::vector<Cell>& cells) = 0;
  [[nodiscard]] virtual bool is_gap(const Cell& cell) const = 0;

  std::vector<SourceColumn> columns;
  Reading reading;                    ///< Its notices grow as rows are read.
  std::optional<std::size_t> target;  ///< If the format has a place for it.
  std::string weight_column;          ///< The column of row weights, if the format has them.
  /// If the format leaves zeros out, the columns that the last row has named.
  std::vector<std::size_t> named_columns;
  std::size_t likely_rows = 0;
  bool knows_rows = false;       ///< `likely_rows` is exact.
  bool guesses_gaps = false;     ///< `is_gap` goes by custom, and not by a rule of the format.
  bool guesses_header = false;   ///< Neither the format nor the user says if there is one.
  bool guesses_skip = false;     ///< Nor do they say where the table starts.
  bool drops_last_gaps = false;  ///< A row may lack the empty cells at its end.
  /// Whether `next` counts rows of empty cells, which it otherwise skips with a notice.
  bool counts_empty_rows = false;
  std::size_t empty_rows = 0;  ///< Those just above the last row, or above the end.
};

/// Tells the format by the content. `expected` are columns that the caller knows should be there,
/// which settles what a file leaves open. They must outlive the source.
std::unique_ptr<TableSource> open_table(LineReader& lines, const Dialect& dialect,
                                        std::span<const Column> expected);

/// Each looks at the first lines, and rewinds.
bool is_arff(LineReader& lines);
bool is_libsvm(LineReader& lines);

std::unique_ptr<TableSource> open_arff(LineReader& lines);
std::unique_ptr<TableSource> open_libsvm(LineReader& lines, std::span<const Column> expected);
std::unique_ptr<TableSource> open_csv(LineReader& lines, const Dialect& dialect,
                                      std::span<const Column> expected);

}  // namespace lasius::detail
