#include "boosting/noisy_tables.hpp"

#include <fmt/os.h>

#include <fstream>

#include "core/random.hpp"

namespace lasius::bench {
namespace {

/// Most are normal, some uniform and some labels.
std::string noise_cell(std::size_t column, detail::Random& random) {
  constexpr std::size_t period = 5;
  constexpr std::size_t labels = 6;
  if (column % period == 0) return fmt::format("label{}", random.below(labels));
  return fmt::format("{:.4f}", column % period == 1 ? random.uniform() : random.normal());
}

void copy_with_noise(const std::filesystem::path& from, const std::filesystem::path& to,
                     detail::Random& random) {
  std::ifstream clean(from);
  auto noisy = fmt::output_file(to.string());
  bool is_header = true;
  for (std::string line; std::getline(clean, line); is_header = false) {
    for (std::size_t column = 0; column < noise_columns; ++column) {
      noisy.print("{},", is_header ? fmt::format("noise{}", column) : noise_cell(column, random));
    }
    noisy.print("{}\n", line);
  }
}

void write_wide_rows(const std::filesystem::path& path, std::size_t rows) {
  constexpr std::size_t columns = 2'000;
  constexpr std::size_t columns_for_one_useful = 100;
  detail::Random random(rows);
  auto file = fmt::output_file(path.string());
  for (std::size_t column = 0; column < columns; ++column) file.print("x{},", column);
  file.print("y\n");
  for (std::size_t row = 0; row < rows; ++row) {
    double sum = random.normal();
    for (std::size_t column = 0; column < columns; ++column) {
      const double cell = random.normal();
      if (column % columns_for_one_useful == 0) sum += cell;
      file.print("{:.3f},", cell);
    }
    file.print("{}\n", sum > 0 ? "yes" : "no");
  }
}

}  // namespace

void add_noise(const Split& clean, std::uint64_t seed, const Split& noisy) {
  detail::Random random(seed);
  copy_with_noise(clean.train(), noisy.train(), random);
  copy_with_noise(clean.test(), noisy.test(), random);
}

void write_wide_table(const Split& split) {
  write_wide_rows(split.train(), 500);
  write_wide_rows(split.test(), 2'000);
}

}  // namespace lasius::bench
