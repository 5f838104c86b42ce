#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "shipping/flat_model.hpp"

namespace lasius::detail {

/// One row of a table, by slot.
struct RowCells {
  [[nodiscard]] double number(std::size_t slot) const {
    for (const double code : gap_codes[slot]) {
      if (numbers[slot] == code) return gap;
    }
    return numbers[slot];
  }

  std::span<const double> numbers;
  std::span<const std::vector<double>> gap_codes;  ///< Of each column of numbers.
  const std::uint32_t* labels;                     ///< Indices. A gap follows the last label.
  std::span<const std::uint32_t> label_counts;     ///< Of each column of labels.
};

/// A bank whose layers are padded to whole vectors, to run on one row at a time.
class PackedBank {
 public:
  explicit PackedBank(Bank bank);

  /// In floats, a multiple of `widest_lanes`.
  [[nodiscard]] std::size_t scratch_size() const { return 2 * widest_; }

  /// Adds each network's outputs, times its share, to `means`. `scratch` is aligned.
  void add_outputs(const RowCells& row, float* scratch, std::span<double> means) const;

 private:
  struct PackedLayer {
    std::size_t inputs;
    std::size_t width;  ///< Of one network.
    AlignedVector<float> weights;
    AlignedVector<float> biases;
  };

  void look_up(const RowCells& row, float* sums) const;

  Bank bank_;  ///< Without its layers.
  std::vector<PackedLayer> layers_;
  std::size_t widest_ = 0;  ///< Of a layer of all networks.
  const Kernels* kernels_;
};

}  // namespace lasius::detail
