#include "program/runner.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "program/machine.hpp"
#include "program/picked_rows.hpp"

namespace lasius::detail {
namespace {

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
    const std::size_t places = rows.size() == 1 ? 1 : Forest::bins_a_feature;
    std::uint8_t* next = bins;
    for (const Curve& curve : forest.features.curves) {
      std::fill_n(next, places, 0);
      for (std::size_t place = 0; place < rows.size(); ++place)
        next[place] = bin_of(curve.knots, forest.features.number_of(curve, cells, rows[place]));
      next += places;
    }
    for (std::size_t place = 0; place < rows.size(); ++place)
      std::ranges::copy(biases, units + place * biases.size());
    forest.add_leaves(bins, rows.size(), units, biases.size());
  }

  const PackedProgram& program;
  const Cells& cells;
};

}  // namespace

std::vector<double> Runner::outputs(const InputCells& cells, Rows rows) const {
  const std::size_t width = packed_.program.results();
  const WholeRowReader<InputCells> reader{packed_, cells};
  std::vector<double> outputs(rows.size() * width);
  parallel_ranges(rows.size(), rows_a_task, HUGE_VAL, [&](std::size_t begin, std::size_t end) {
    AlignedVector<float> scratch((end - begin == 1 ? 1 : rows_a_block) * scratch_size());
    for (std::size_t first = begin; first < end; first += rows_a_block) {
      const Rows block = rows.subspan(first, std::min(rows_a_block, end - first));
      Machine(packed_, reader, block, scratch.data(),
              std::span(outputs).subspan(first * width, block.size() * width))
          .run();
    }
  });
  return outputs;
}

void Runner::run(const RowCells& cells, float* scratch, std::span<double> outputs) const {
  constexpr std::size_t only_row = 0;
  const WholeRowReader<RowCells> reader{packed_, cells};
  Machine(packed_, reader, {&only_row, 1}, scratch, outputs).run();
}

}  // namespace lasius::detail
