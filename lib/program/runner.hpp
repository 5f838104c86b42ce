#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "program/packed_program.hpp"

namespace lasius::detail {

/// One row as a Predictor gets it, with the members of InputCells that a program needs.
struct RowCells {
  struct Input {
    std::size_t slot;
    std::vector<double> gap_codes;
  };

  [[nodiscard]] std::span<const Column> inputs() const { return columns; }

  [[nodiscard]] double at(std::size_t input, std::size_t /*row*/) const {
    if (input >= places.size()) {
      const auto word = std::ranges::lower_bound(words, input, {}, &SparseCell::column);
      return word != words.end() && word->column == input ? word->value : 0;
    }
    const auto& [slot, gap_codes] = places[input];
    if (!columns[input].holds_numbers()) return labels[slot];
    for (const double code : gap_codes) {
      if (numbers[slot] == code) return gap;
    }
    return numbers[slot];
  }

  template <class Visit>
  void for_each_stored_cell(std::size_t row, const Visit& visit) const {
    for (std::size_t input = 0; input < places.size(); ++input) visit(input, at(input, row));
    for (const auto& [input, value] : words) visit(input, value);
  }

  std::span<const Column> columns;
  std::span<const Input> places;  ///< One for each of the user's columns.
  const double* numbers;
  const float* labels;                ///< Indices, and NaN for a gap.
  std::span<const SparseCell> words;  ///< By ascending input.
};

/// Carries out a program on the CPU. Any number of threads may share it.
class Runner {
 public:
  Runner() = default;
  explicit Runner(Program program) : packed_(std::move(program)) {}

  /// The outputs of each row, row after row. For more than `rows_a_task`, call it inside
  /// Workers::run.
  [[nodiscard]] std::vector<double> outputs(const InputCells& cells, Rows rows) const;
  static constexpr std::size_t rows_a_task = 256;

  /// Writes the outputs of one row, without allocating. `scratch` is aligned, and holds
  /// `scratch_size` floats.
  void run(const RowCells& cells, float* scratch, std::span<double> outputs) const;
  [[nodiscard]] std::size_t scratch_size() const { return 2 * packed_.most_units; }

 private:
  PackedProgram packed_;
};

}  // namespace lasius::detail
