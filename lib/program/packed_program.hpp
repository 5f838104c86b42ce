#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/aligned.hpp"
#include "program/program.hpp"

namespace lasius::detail {

inline std::size_t padded_width(const UnitShape& shape) {
  return round_up(shape.units, widest_lanes);
}

/// What the CPU needs beside an operation. Each network's units are padded to whole vectors.
struct PackedOperation {
  static constexpr std::uint32_t no_term = std::numeric_limits<std::uint32_t>::max();

  AlignedVector<float> weights{};
  AlignedVector<float> biases{};
  /// For each input, the index of its term that is 0 where the cell is. Those are not listed below.
  std::vector<std::uint32_t> term_of_input{};
  std::vector<std::uint32_t> other_terms{};
};

struct PackedProgram {
  PackedProgram() = default;
  explicit PackedProgram(Program whole);

  Program program;                          ///< Without its weights.
  std::vector<PackedOperation> operations;  ///< One for each of the program's.
  std::size_t most_units = 0;               ///< Of all networks together, padded.
};

}  // namespace lasius::detail
