#pragma once

#include <algorithm>
#include <cstdint>

#include "program/picked_rows.hpp"

namespace lasius::detail {

/// Reads each row from scratch.
template <class Cells>
struct WholeRowReader {
  void sum(std::size_t index, const LookUp& look_up, Rows rows, float* units,
           float* /*spare*/) const {
    const PackedOperation& packed = program.operations[index];
    for (std::size_t place = 0; place < rows.size(); ++place)
      sum_look_up(look_up, packed, cells, rows[place], units + place * packed.biases.size());
  }

  /// The bins take the place of the spare units.
  void sum(std::size_t index, const Forest& forest, Rows rows, float* units, float* spare) const {
    const AlignedVector<float>& biases = program.operations[index].biases;
    auto* bins = reinterpret_cast<std::uint8_t*>(spare);
    for (std::size_t feature = 0; feature < forest.features.curves.size(); ++feature)
      forest.write_bins(feature, cells, rows, bins);
    for (std::size_t place = 0; place < rows.size(); ++place)
      std::ranges::copy(biases, units + place * biases.size());
    forest.add_leaves(bins, rows.size(), units, biases.size());
  }

  const PackedProgram& program;
  const Cells& cells;
};

}  // namespace lasius::detail
