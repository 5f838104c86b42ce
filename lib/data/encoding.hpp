#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "data/columns.hpp"
#include "data/input_cells.hpp"
#include "data/target_scale.hpp"
#include "lasius/dataset.hpp"

// From a table's cells to a network's inputs.
namespace lasius::detail {

/// Far outside the training range, a dense network's input is held here, so that predictions stay
/// finite.
inline constexpr double largest_input = 1e6;

/// What a dense network gets for a value.
inline float scaled(double value, const Scale& scale) {
  return static_cast<float>(std::clamp(scale.apply(value), -largest_input, largest_input));
}

/// Everything that is learnt from the training rows before the network is.
struct Encoding {
  std::vector<Column> inputs;  ///< Without values, like the target.
  // The next two are empty in a model of look-up networks alone.
  std::vector<double> fills;  ///< For each column, what a gap becomes: the mean or the mode.
  std::vector<Scale> scales;  ///< For each of the network's inputs.
  Column target;
  TargetScale target_scale;

  [[nodiscard]] std::size_t outputs() const { return output_count(target); }
};

/// The columns and the target's scale. It looks at `rows` alone, and throws Error if there is
/// nothing to learn from.
Encoding fit_columns(const Dataset& data, Rows rows, Loss loss = Loss::squared);

/// The same, with the fills and the scales of dense networks.
Encoding fit_encoding(const Dataset& data, Rows rows, Scaling scaling,
                      Clipping clipping = Clipping::none, Loss loss = Loss::squared);

/// About the outliers of the inputs in the training rows.
std::vector<Notice> clipping_notices(const Encoding& encoding, const Dataset& data, Rows rows);

/// An encoding applied to one table. Both must outlive it.
class Encoder {
 public:
  /// These throw as InputCells does.
  Encoder(const Encoding& encoding, const Dataset& data)
      : encoding_(&encoding), cells_(encoding.inputs, data) {}
  Encoder(const Encoding& encoding, std::span<const double> cells)
      : encoding_(&encoding), cells_(encoding.inputs, cells) {}

  [[nodiscard]] const Encoding& encoding() const { return *encoding_; }
  [[nodiscard]] const InputCells& cells() const { return cells_; }

  /// Writes a column of `rows.size()` floats for each of the network's inputs, `stride` apart.
  void encode(Rows rows, float* columns, std::size_t stride) const;

  /// Counts the cells of `rows` that are replaced: unknown labels, and numbers past their limits.
  void count_replaced(Rows rows, const FollowedNumbers& is_followed, CellTally& tally) const;

 private:
  const Encoding* encoding_;
  InputCells cells_;
};

}  // namespace lasius::detail
