#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "data/cell_notices.hpp"
#include "data/columns.hpp"
#include "data/scaling.hpp"
#include "data/sparse.hpp"
#include "lasius/dataset.hpp"

namespace lasius::detail {

/// Throws Error unless a table's column can stand for this input of a model.
void check_like_input(const Column& column, const Column& input);

/// A model's inputs, as they are found in a table or in plain cells. Labels come as the model's
/// indices, and a text as its words. The inputs and the cells must outlive it.
class InputCells {
 public:
  /// Matches columns and labels by name. Throws Error if a used input is absent or of another type.
  InputCells(std::span<const Column> inputs, const Dataset& data);
  /// Cells row after row, one for each of `user_inputs`. Throws Error for an illegal one.
  InputCells(std::span<const Column> inputs, std::span<const double> cells);

  /// The same, where a text's cell is one that `source.user_cell` has given.
  InputCells(const InputCells& source, std::span<const double> cells);

  [[nodiscard]] std::span<const Column> inputs() const { return inputs_; }

  /// Makes all cells of these inputs gaps.
  void hide(std::span<const std::size_t> hidden);

  /// A label that the model does not know is a gap, and so is a number that stood for one.
  [[nodiscard]] double at(std::size_t input, std::size_t row) const {
    const Source& source = sources_[input];
    if (source.cells == nullptr) return sparse_cell(input, row);
    const double cell = source.cells[row * source.step];
    for (const double code : source.gap_codes) {
      if (cell == code) return gap;
    }
    if (source.label_map.empty() || std::isnan(cell)) return cell;
    return source.label_map[label_index(cell)];
  }

  /// As `at`, but a text is not a gap: it is its index in the table.
  [[nodiscard]] double user_cell(std::size_t input, std::size_t row) const;

  /// The table's column for this input; null if there is none.
  [[nodiscard]] const Column* column_of(std::size_t input) const {
    const Source& source = sources_[input];
    return columns_.empty() || source.step == 0 ? nullptr : &columns_[source.stored_column];
  }

  [[nodiscard]] bool is_sparse(std::size_t input) const { return sources_[input].cells == nullptr; }

  /// Calls `visit` with the input and the value of each cell of a sparse input that is not 0.
  template <class Visit>
  void for_each_sparse_cell(std::size_t row, const Visit& visit) const {
    for (const Text& text : texts_) {
      if (std::isnan(text.at(row))) continue;
      for (const auto& [input, value] : text.words->row(label_index(text.at(row))))
        visit(input, value);
    }
    if (sparse_ == nullptr) return;
    for (const auto& [column, value] : sparse_->row(row)) {
      const std::size_t input = input_of_column_[column];
      if (input < inputs_.size()) visit(input, value);
    }
  }

  /// The same for the other inputs too, whatever their cells are.
  template <class Visit>
  void for_each_stored_cell(std::size_t row, const Visit& visit) const {
    for (const std::size_t input : dense_inputs_) visit(input, at(input, row));
    for_each_sparse_cell(row, visit);
  }

  /// The cells of `rows` that are no gaps and have a weight above 0.
  [[nodiscard]] std::vector<WeightedValue> known_values(std::size_t input, Rows rows,
                                                        const RowWeights& weights) const;

  /// How many of the rows have each label; empty if the input holds numbers.
  [[nodiscard]] std::vector<std::size_t> label_counts(std::size_t input, Rows rows) const;

  /// Counts the cells of `rows` whose labels the model does not know.
  void count_unknown_labels(Rows rows, CellTally& tally) const;

 private:
  struct Source {
    const double* cells = nullptr;  ///< Null for a column that is stored sparsely.
    std::size_t step = 1;
    std::size_t stored_column = 0;    ///< For a word, the input of its text.
    std::vector<double> label_map{};  ///< Empty if the cells need no translation.
    std::vector<double> gap_codes{};
  };

  struct Text {
    std::size_t input;
    const double* cells;
    std::size_t step;
    std::shared_ptr<const SparseCells> words;  ///< A row for each of the column's texts.

    [[nodiscard]] double at(std::size_t row) const { return cells[row * step]; }
  };

  [[nodiscard]] double sparse_cell(std::size_t input, std::size_t row) const;
  void take_plain_cells(std::span<const double> cells);
  void add_word_sources();

  std::span<const Column> inputs_;
  std::span<const Column> columns_;  ///< Empty for cells that come from no table.
  const SparseCells* sparse_ = nullptr;
  std::vector<std::size_t> input_of_column_;  ///< Past the inputs for a column that is none.
  std::vector<Source> sources_;
  std::vector<std::size_t> dense_inputs_;
  std::vector<Text> texts_;
};

}  // namespace lasius::detail
