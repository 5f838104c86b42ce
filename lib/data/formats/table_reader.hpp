#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "data/columns.hpp"
#include "data/formats/column_builder.hpp"
#include "data/formats/gap_words.hpp"
#include "data/formats/read.hpp"
#include "data/formats/table_source.hpp"
#include "data/sparse.hpp"
#include "lasius/internal/transcript.hpp"

namespace lasius::detail {

/// The one reader behind every table: a format's rows go through a builder for each column.
class TableReader {
 public:
  /// `expected` must outlive it.
  TableReader(LineReader lines, const Dialect& dialect, std::span<const Column> expected);

  /// The columns as they will be read. They may be changed before `read`; those that are still
  /// unfit at `finish` are left out, with a notice.
  std::vector<SourceColumn>& columns() { return source_->columns; }
  [[nodiscard]] std::optional<std::size_t> usual_target() const { return source_->target; }
  [[nodiscard]] const std::string& usual_weight() const { return source_->weight_column; }
  /// By name or number. Throws OptionError, naming `option`.
  [[nodiscard]] std::size_t find(std::string_view name, std::string_view option) const;
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  /// As `match_columns`. Throws Error for a used one that the file lacks, or has twice.
  std::vector<std::optional<std::size_t>> match(std::span<const Column> wanted);
  /// Throws Error for a column that the caller needs and the file lacks.
  [[noreturn]] void refuse_without(const std::string& column) const;

  /// Makes `read` take a row of empty cells as one of gaps, so that the rows keep their places.
  void keep_empty_rows() { source_->counts_empty_rows = true; }
  /// Makes `read` keep this column's cells as they are written, too.
  void copy(std::size_t column);
  std::vector<WrittenColumn> take_copies() { return std::move(copies_); }

  /// With `parts`, only the last of them is left for `finish`. False if they stopped it.
  bool read(std::optional<std::size_t> target, const TableParts& parts = {});
  ColumnBuilder& builder(std::size_t column) { return builders_[column]; }
  /// The table's notices include those of the LineReader.
  Dataset finish(const Roles& roles) &&;

  void notify(Notice notice);

 private:
  void rename_repeats();
  void settle_cells();
  void suggest_skip(Notice& problem) const;
  void fit_width(std::vector<Cell>& cells);
  void choose_dense_columns();
  void make_builders(std::size_t most_rows);
  Transcript take_part();
  void add_sparse_cells(const std::vector<Cell>& cells);
  void add_row(const std::vector<Cell>& cells);
  void add_other_cell(std::size_t index, const Cell& cell);
  bool take_as_gap(std::size_t index, const Cell& cell);
  [[noreturn]] void refuse_cell(std::size_t index, const Cell& cell, Notice problem) const;
  [[noreturn]] void refuse_column(const std::string& name, Notice problem) const;
  void keep_repeated_codes();
  Column finish_column(std::size_t index, bool is_target);

  LineReader lines_;
  Dialect dialect_;
  std::unique_ptr<TableSource> source_;
  std::vector<Column> named_;
  ColumnIndex index_;
  /// The places of a name's first column and of each later one, which has been renamed.
  std::vector<std::pair<std::size_t, std::size_t>> repeats_;
  std::vector<ColumnBuilder> builders_;
  std::vector<std::size_t> dense_columns_;  ///< The others' cells go into `sparse_`.
  std::optional<SparseCells> sparse_;
  std::vector<SparseCell> sparse_row_;
  std::vector<std::size_t> copied_columns_;
  std::vector<WrittenColumn> copies_;
  std::optional<std::size_t> target_;
  std::size_t rows_ = 0;
  Occurrences long_rows_;
  ListedGaps listed_gaps_;
  GuessedGaps guessed_gaps_;
};

}  // namespace lasius::detail
