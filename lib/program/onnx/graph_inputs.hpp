#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "program/onnx/graph_writer.hpp"
#include "program/program.hpp"

namespace lasius::detail {

/// A graph's inputs and what several operations may derive from them. All have the shape
/// [rows, 1], and each is made once.
class GraphInputs {
 public:
  /// Declares `columns` in their order. The graph and the columns must outlive it.
  GraphInputs(GraphWriter& graph, std::span<const Column> columns);

  [[nodiscard]] const Tensor& number(std::size_t input) const { return cells_[input]; }
  /// As `phase_in`, and NaN for a gap.
  Tensor phase(std::size_t input, Cycle cycle);
  /// The index of each row's label. A gap and an unknown label follow the last one.
  Tensor label_index(std::size_t input);
  /// The index of each row's pair; an unknown pair follows the last. Each call adds new nodes.
  Tensor pair_index(const Cross& cross);
  /// A float 0 for each row.
  Tensor zeros();

 private:
  GraphWriter& graph_;
  std::span<const Column> columns_;
  std::vector<Tensor> cells_;
  std::map<std::pair<std::size_t, Cycle>, Tensor> phases_;
  std::map<std::size_t, Tensor> indices_;
};

}  // namespace lasius::detail
