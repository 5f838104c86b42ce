// Time and memory against rows, weights and archive size.
#include "support/machine.hpp"
#include "support/made_up.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius::bench {

void measure(Sheet& sheet) {
  constexpr std::size_t inputs = 20;
  struct Size {
    std::size_t rows;
    std::size_t hidden;
    std::size_t archive;
  };
  const std::vector<Size> sizes{{1'000, 22, 90},     {10'000, 22, 90}, {100'000, 22, 90},
                                {1'000'000, 22, 90}, {10'000, 88, 90}, {10'000, 352, 90},
                                {10'000, 1'408, 90}, {1'000, 22, 900}, {1'000, 22, 9'000}};
  std::vector<Row> rows;
  for (const Size& size : sizes) {
    reset_peak_memory();
    const Dataset data = made_up_table(size.rows, inputs);
    const TrainOptions options{.hidden = {size.hidden},
                               .solver = {.method = AcoRg{.archive_size = size.archive}}};
    const Samples time =
        interleave(3, {[&] { return seconds_a_generation(data, options, 20); }})[0];
    const auto count = static_cast<double>(size.rows);
    const auto weights = static_cast<double>(size.hidden * (inputs + 3) + 2);
    constexpr double partial_gradients = 5 * 64;  // ants x shards, at most
    const double arrays = 2 * static_cast<double>(size.archive) + partial_gradients;
    const double bound = 30 + (20 * count * inputs + 4 * weights * arrays) / 1e6;
    rows.push_back({count, weights, static_cast<double>(size.archive), time * 1e3,
                    time * (1e12 / count / weights), peak_megabytes(), bound});
  }
  sheet.table("Growth, on all threads; the bound is 20 bytes a cell, archive, gradients and 30 MB",
              {"rows", "weights", "archive", "ms a generation", "ps a row and weight", "peak MB",
               "bound MB"},
              rows);
}

}  // namespace lasius::bench
