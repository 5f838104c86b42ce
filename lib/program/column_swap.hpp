#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "program/walker.hpp"

// A program on rows in which one column gets other cells. Only the features and the trees that
// depend on that column are worked out again. Use both classes inside Workers::run.
namespace lasius::detail {

/// Some rows of a table, with their first layers as they are.
struct SwapBase {
  /// What one LookUp or Forest makes of a block of rows.
  struct Layer {
    AlignedVector<float> units;
    std::vector<std::uint8_t> bins;
  };

  /// The arguments must outlive it.
  SwapBase(const StepwiseProgram& stepwise, const InputCells& table, Rows sample);

  const StepwiseProgram& program;
  const InputCells& cells;
  Rows rows;
  std::vector<std::vector<Layer>> blocks;  ///< With a layer for each operation.
};

class ColumnSwap {
 public:
  /// What the rows get: the cell of another row of the table each, or else all one value.
  struct Cells {
    Rows donors{};
    std::optional<double> value{};
  };

  /// The base must outlive it.
  ColumnSwap(const SwapBase& base, std::size_t column);

  /// Those of the first `count` rows, row after row. They are void once a stop is requested.
  [[nodiscard]] std::vector<double> outputs(const Cells& given, std::size_t count,
                                            const std::stop_token& cancel) const;

 private:
  struct Reader;

  /// What depends on the column in a Forest.
  struct Dependents {
    std::vector<std::size_t> features;
    std::vector<std::uint32_t> trees;
    std::vector<AlignedVector<float>> sums;  ///< Of those trees' leaves, for each block as it is.
  };

  const SwapBase& base_;
  std::size_t column_;
  std::vector<Dependents> dependents_;  ///< One for each operation.
};

}  // namespace lasius::detail
