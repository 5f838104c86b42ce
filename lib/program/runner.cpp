#include "program/runner.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "program/machine.hpp"
#include "program/whole_row_reader.hpp"

namespace lasius::detail {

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
