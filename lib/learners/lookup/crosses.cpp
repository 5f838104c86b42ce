#include "learners/lookup/crosses.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t most_crosses = 36;
/// Rows x crosses, which bounds the pairs in a model.
constexpr std::size_t most_crossed_cells = 1'000'000;
/// A cross needs this many times as many pairs as its finer column has labels.
constexpr double fewest_pairs = 1.1;
/// A cross may have at most this share as many pairs as there are rows.
constexpr double most_pairs = 0.9;

}  // namespace

Cross cross_of(const InputCells& cells, Rows rows, std::size_t first, std::size_t second) {
  Cross cross{first, second};
  std::vector<std::uint64_t>& pairs = cross.pairs;
  for (const std::size_t row : rows) pairs.push_back(cross.code_of(cells, row));
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  pairs.shrink_to_fit();
  return cross;
}

std::vector<Cross> find_crosses(const InputCells& cells, Rows rows,
                                std::vector<UsedLabels> columns) {
  // The columns with the most labels come first, since a network learns the least about them.
  std::ranges::stable_sort(columns, std::greater{}, &UsedLabels::count);
  const std::size_t most = std::min(most_crosses, most_crossed_cells / rows.size());
  std::vector<Cross> crosses;
  std::vector<std::size_t> finer_labels;
  for (std::size_t coarser = 1; coarser < columns.size(); ++coarser) {
    for (std::size_t finer = 0; finer < coarser && crosses.size() < most; ++finer) {
      crosses.push_back({columns[finer].input, columns[coarser].input});
      finer_labels.push_back(columns[finer].count);
    }
  }
  parallel_for(crosses.size(), [&](std::size_t c) {
    crosses[c] = cross_of(cells, rows, crosses[c].first, crosses[c].second);
  });

  std::vector<Cross> telling;
  for (std::size_t c = 0; c < crosses.size(); ++c) {
    const auto pairs = static_cast<double>(crosses[c].pairs.size());
    const bool is_finer = pairs >= fewest_pairs * static_cast<double>(finer_labels[c]);
    const bool repeats = pairs <= most_pairs * static_cast<double>(rows.size());
    if (is_finer && repeats) telling.push_back(std::move(crosses[c]));
  }
  return telling;
}

}  // namespace lasius::detail
