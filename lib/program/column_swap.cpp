#include "program/column_swap.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "program/machine.hpp"
#include "program/whole_row_reader.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t blocks_a_swap_task = 32;

Rows block_of(Rows rows, std::size_t block) {
  const std::size_t first = block * rows_a_block;
  return rows.subspan(first, std::min(rows_a_block, rows.size() - first));
}

}  // namespace

/// Its rows are places in the base's sample.
struct SwappedCells {
  [[nodiscard]] std::span<const Column> inputs() const { return base.cells.inputs(); }

  [[nodiscard]] double at(std::size_t input, std::size_t place) const {
    if (base.program.owners[input] != column) return base.cells.at(input, base.rows[place]);
    return given.value ? *given.value : base.cells.at(input, given.donors[place]);
  }

  const SwapBase& base;
  std::size_t column;
  const ColumnSwap::Cells& given;
};

SwapBase::SwapBase(const StepwiseProgram& stepwise, const InputCells& table, Rows sample)
    : program(stepwise), cells(table), rows(sample), blocks(ceil_div(rows.size(), rows_a_block)) {
  const PackedProgram& packed = program.packed;
  const WholeRowReader<InputCells> reader{packed, cells};
  parallel_for(blocks.size(), [&](std::size_t block) {
    AlignedVector<float> spare(rows_a_block * packed.most_units);
    for (std::size_t index = 0; index < packed.operations.size(); ++index) {
      Layer& layer = blocks[block].emplace_back();
      const auto read = [&](const auto& operation) {
        layer.units.resize(block_of(rows, block).size() * packed.operations[index].biases.size());
        reader.sum(index, operation, block_of(rows, block), layer.units.data(), spare.data());
      };
      const Operation& operation = packed.program.operations[index];
      if (const auto* look_up = std::get_if<LookUp>(&operation)) read(*look_up);
      if (const auto* forest = std::get_if<Forest>(&operation)) {
        read(*forest);
        const auto* bins = reinterpret_cast<const std::uint8_t*>(spare.data());
        layer.bins.assign(bins, bins + rows_a_block * forest->features.curves.size());
      }
    }
  });
}

/// Reads one block as the base has it, and then mends what the swap changes.
struct ColumnSwap::Reader {
  void sum(std::size_t index, const LookUp& /*look_up*/, Rows places, float* units,
           float* /*spare*/) const {
    const SwapBase& base = swap.base_;
    const PackedOperation& packed = base.program.packed.operations[index];
    const auto& layer = std::get<StepwiseLookUp>(base.program.layers[index]);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const std::size_t first = i * packed.biases.size();
      PickedRows picked(packed, base.blocks[block][index].units.data() + first, units + first);
      for_each_changed_input(places[i], [&](std::size_t input) {
        picked.set_sign(-1);
        layer.pick(input, base.cells, base.rows[places[i]], picked);
        picked.set_sign(1);
        layer.pick(input, cells, places[i], picked);
      });
      picked.flush();
    }
  }

  void sum(std::size_t index, const Forest& forest, Rows places, float* units, float* spare) const {
    const SwapBase::Layer& layer = swap.base_.blocks[block][index];
    const auto& [features, trees, sums] = swap.dependents_[index];
    auto* bins = reinterpret_cast<std::uint8_t*>(spare);
    std::ranges::copy(layer.bins, bins);
    for (const std::size_t feature : features) forest.write_bins(feature, cells, places, bins);
    std::fill_n(units, layer.units.size(), 0.F);
    forest.add_leaves(bins, places.size(), units, layer.units.size() / places.size(), &trees);
    for (std::size_t k = 0; k < layer.units.size(); ++k)
      units[k] = layer.units[k] + (units[k] - sums[block][k]);
  }

  /// For a text, they are among the words of its two rows.
  template <class Visit>
  void for_each_changed_input(std::size_t place, const Visit& visit) const {
    const InputCells& table = swap.base_.cells;
    const std::size_t row = swap.base_.rows[place];
    const auto visit_if_changed = [&](std::size_t input) {
      if (!are_same_cells(table.at(input, row), cells.at(input, place))) visit(input);
    };
    if (table.inputs()[cells.column].type != ColumnType::text)
      return visit_if_changed(cells.column);
    const std::vector<std::size_t>& owners = swap.base_.program.owners;
    table.for_each_sparse_cell(row, [&](std::size_t input, double /*cell*/) {
      if (owners[input] == cells.column) visit_if_changed(input);
    });
    table.for_each_sparse_cell(cells.given.donors[place], [&](std::size_t input, double /*cell*/) {
      if (owners[input] == cells.column && table.at(input, row) == 0) visit(input);
    });
  }

  const ColumnSwap& swap;
  const SwappedCells& cells;
  std::size_t block;
};

ColumnSwap::ColumnSwap(const SwapBase& base, std::size_t column)
    : base_(base), column_(column), dependents_(base.program.layers.size()) {
  const StepwiseProgram& program = base.program;
  for (std::size_t index = 0; index < dependents_.size(); ++index) {
    const auto* layer = std::get_if<StepwiseForest>(&program.layers[index]);
    if (layer == nullptr) continue;
    Dependents& own = dependents_[index];
    for (std::size_t input = column; input < program.owners.size(); ++input) {
      if (program.owners[input] == column) layer->add_dependents(input, own.features, own.trees);
    }
    std::ranges::sort(own.trees);
    own.trees.erase(std::ranges::unique(own.trees).begin(), own.trees.end());

    const auto& forest = std::get<Forest>(program.packed.program.operations[index]);
    const std::size_t step = program.packed.operations[index].biases.size();
    own.sums.resize(base.blocks.size());
    parallel_ranges(own.sums.size(), blocks_a_swap_task, HUGE_VAL,
                    [&](std::size_t begin, std::size_t end) {
                      for (std::size_t block = begin; block < end; ++block) {
                        const auto& [units, bins] = base.blocks[block][index];
                        own.sums[block].resize(units.size());
                        forest.add_leaves(bins.data(), units.size() / step, own.sums[block].data(),
                                          step, &own.trees);
                      }
                    });
  }
}

std::vector<double> ColumnSwap::outputs(const Cells& given, std::size_t count,
                                        const std::stop_token& cancel) const {
  const PackedProgram& packed = base_.program.packed;
  const std::size_t width = packed.program.results();
  const std::size_t blocks = ceil_div(count, rows_a_block);
  const SwappedCells cells{base_, column_, given};
  std::vector<double> outputs(blocks * rows_a_block * width);
  parallel_ranges(blocks, blocks_a_swap_task, HUGE_VAL, [&](std::size_t begin, std::size_t end) {
    AlignedVector<float> scratch(2 * rows_a_block * packed.most_units);
    std::array<std::size_t, rows_a_block> places{};
    for (std::size_t block = begin; block < end && !cancel.stop_requested(); ++block) {
      const std::size_t rows = block_of(base_.rows, block).size();
      std::iota(places.begin(), places.end(), block * rows_a_block);
      const Reader reader{*this, cells, block};
      Machine(packed, reader, Rows(places).first(rows), scratch.data(),
              std::span(outputs).subspan(places.front() * width, rows * width))
          .run();
    }
  });
  outputs.resize(count * width);
  return outputs;
}

}  // namespace lasius::detail
