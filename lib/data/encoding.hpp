#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "data/columns.hpp"
#include "lasius/dataset.hpp"

// From a table's cells to a network's inputs.
namespace lasius::detail {

/// encoded = (value - offset) * factor. The factor is 0 for what never varied.
struct Scale {
  double offset = 0;
  double factor = 0;
  bool operator==(const Scale&) const = default;
};

/// Everything that is learnt from the training rows before the network is.
struct Encoding {
  std::vector<Column> inputs;  ///< Without values, like the target.
  std::vector<double> fills;   ///< For each column, what a gap becomes: the mean or the mode.
  std::vector<Scale> scales;   ///< For each of the network's inputs.
  Column target;
  Scale target_scale{0, 1};  ///< Standardises a numeric target.

  [[nodiscard]] std::size_t outputs() const { return encoded_width(target); }
};

/// Looks at `rows` alone. Throws Error if there is nothing to learn from.
Encoding fit_encoding(const Dataset& data, Rows rows, Scaling scaling);

/// An encoding applied to one table. Both must outlive it.
class Encoder {
 public:
  /// Matches columns and labels by name. Throws Error if an input is absent or of another type.
  Encoder(const Encoding& encoding, const Dataset& data);
  /// Cells row after row, in the encoding's order. Throws Error for an illegal one.
  Encoder(const Encoding& encoding, std::span<const double> cells);

  /// Writes a column of `rows.size()` floats for each of the network's inputs, `stride` apart.
  void encode(Rows rows, float* columns, std::size_t stride) const;

  /// One for each column in which `rows` have labels that the encoding lacks.
  [[nodiscard]] std::vector<std::string> notices(Rows rows) const;

 private:
  struct Source {
    const double* cells;
    std::size_t step;
    std::vector<double> label_map;  ///< Empty if the cells need no translation.

    [[nodiscard]] double at(std::size_t row) const;
  };

  const Encoding* encoding_;
  std::vector<Source> sources_;
};

}  // namespace lasius::detail
