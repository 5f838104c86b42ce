#include "model/background.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/random.hpp"
#include "model/model_format.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t made_up_rows = 32;
constexpr std::size_t most_background_rows = 256;

/// Rows in proportion to their weights, by systematic sampling.
std::vector<std::size_t> drawn_by_weight(Rows rows, const RowWeights& weights, Random& random) {
  constexpr std::size_t most_rows = 1'024;
  std::vector<std::size_t> shuffled(rows.begin(), rows.end());
  random.shuffle(shuffled);
  const double step =
      total_weight(weights, rows) / static_cast<double>(std::min(rows.size(), most_rows));
  std::vector<std::size_t> drawn;
  double passed = step / 2;
  for (const std::size_t row : shuffled) {
    passed += weights[row];
    drawn.resize(static_cast<std::size_t>(passed / step), row);
  }
  return drawn;
}

/// Evenly spaced quantiles, in a random order, of a column that has these cells and else zeros.
std::vector<double> even_sample(std::vector<double> filled, std::size_t rows, Random& random) {
  // Middles would never meet a cell that is rarely filled.
  const double offset = 2 * filled.size() < rows ? random.uniform() : 0.5;
  const auto gaps = std::ranges::partition(filled, [](double cell) { return !std::isnan(cell); });
  std::sort(filled.begin(), gaps.begin());
  std::vector<double> sample;
  for (std::size_t j = 0; j < made_up_rows; ++j) {
    const double share = (static_cast<double>(j) + offset) / static_cast<double>(made_up_rows);
    const auto place = static_cast<std::size_t>(share * static_cast<double>(rows));
    sample.push_back(place < filled.size() ? filled[place] : 0);
  }
  random.shuffle(sample);
  return sample;
}

}  // namespace

SparseCells made_up_background(const InputCells& cells, Rows rows, const RowWeights& weights,
                               const std::vector<bool>& is_read, std::uint64_t seed) {
  Random random(seed);
  const std::vector<std::size_t> drawn = drawn_by_weight(rows, weights, random);
  std::vector<std::vector<double>> filled(is_read.size());
  for (const std::size_t row : drawn) {
    cells.for_each_stored_cell(row, [&](std::size_t input, double cell) {
      if (is_read[input] && cell != 0) filled[input].push_back(cell);
    });
  }
  std::vector<std::vector<SparseCell>> made(made_up_rows);
  for (std::size_t input = 0; input < filled.size(); ++input) {
    if (filled[input].empty()) continue;
    const std::vector<double> column = even_sample(std::move(filled[input]), drawn.size(), random);
    for (std::size_t row = 0; row < made_up_rows; ++row) {
      if (column[row] != 0) made[row].push_back({input, column[row]});
    }
  }
  SparseCells background;
  for (const std::vector<SparseCell>& row : made) background.add_row(row);
  return background;
}

SparseCells sampled_background(const InputCells& cells, std::size_t rows) {
  const std::size_t count = std::min(rows, most_background_rows);
  SparseCells background;
  for (std::size_t j = 0; j < count; ++j) {
    std::vector<SparseCell> row;
    cells.for_each_stored_cell(j * rows / count, [&](std::size_t input, double cell) {
      row.push_back({input, cell});
    });
    background.add_row(row);
  }
  return background;
}

Json write_background(const SparseCells& background) {
  Json json = Json::array();
  for (std::size_t row = 0; row < background.rows(); ++row) {
    Json& pairs = json.emplace_back(Json::array());
    for (const auto& [input, cell] : background.row(row)) pairs.insert(pairs.end(), {input, cell});
  }
  return json;
}

SparseCells read_background(const Json& json, std::span<const Column> inputs) {
  const std::string_view problem = "its background does not fit its columns";
  model_format.expect(json.size() <= most_background_rows, problem);
  SparseCells background;
  for (const Json& pairs : json) {
    std::vector<SparseCell> row;
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
      const std::size_t input = read_index(pairs.at(i), inputs.size(), problem);
      const double cell = pairs.at(i + 1).is_null() ? gap : pairs.at(i + 1).get<double>();
      const bool rises = row.empty() || row.back().column < input;
      model_format.expect(rises && is_legal(inputs[input], cell), problem);
      row.push_back({input, cell});
    }
    background.add_row(row);
  }
  return background;
}

}  // namespace lasius::detail
