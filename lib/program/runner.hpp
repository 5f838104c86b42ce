#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "program/program.hpp"

namespace lasius::detail {

/// One row as a Predictor gets it, with the members of InputCells that a program needs.
struct RowCells {
  struct Input {
    std::size_t slot;
    std::vector<double> gap_codes;
  };

  [[nodiscard]] std::span<const Column> inputs() const { return columns; }

  [[nodiscard]] double at(std::size_t input, std::size_t /*row*/) const {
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
  }

  std::span<const Column> columns;
  std::span<const Input> places;  ///< One for each column.
  const double* numbers;
  const float* labels;  ///< Indices, and NaN for a gap.
};

/// Carries out a program on the CPU. Any number of threads may share it.
class Runner {
 public:
  Runner() = default;
  explicit Runner(Program program);

  /// The outputs of each row, row after row. For more than `rows_a_task`, call it inside
  /// Workers::run.
  [[nodiscard]] std::vector<double> outputs(const InputCells& cells, Rows rows) const;
  static constexpr std::size_t rows_a_task = 256;

  /// Writes the outputs of one row, without allocating. `scratch` is aligned, and holds
  /// `scratch_size` floats.
  void run(const RowCells& cells, float* scratch, std::span<double> outputs) const;
  [[nodiscard]] std::size_t scratch_size() const { return 2 * most_units_; }

 private:
  /// What the runner keeps beside an operation. Each network's units are padded to whole vectors.
  struct Packed {
    AlignedVector<float> weights{};
    AlignedVector<float> biases{};
    /// For each input, the index of its term that is 0 where the cell is. Those are not listed
    /// below.
    std::vector<std::uint32_t> term_of_input{};
    std::vector<std::uint32_t> other_terms{};
  };
  template <class Cells>
  class Machine;

  static void index_terms(const LookUp& look_up, Packed& packed);

  Program program_;             ///< Without its weights.
  std::vector<Packed> packed_;  ///< One for each operation.
  std::size_t most_units_ = 0;  ///< Of all networks together, padded.
};

}  // namespace lasius::detail
