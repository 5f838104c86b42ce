#include "learners/lookup/training_rows.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

namespace lasius::detail {

std::vector<double> TrainingRows::cells_of(std::size_t input) const {
  std::vector<double> column;
  column.reserve(rows.size());
  for (const std::size_t row : rows) column.push_back(cells.at(input, row));
  return column;
}

std::vector<std::vector<float>> TrainingRows::statistic_targets() const {
  constexpr std::size_t most_classes = 8;
  if (classes == 0) return {targets};
  std::vector<std::size_t> counts(classes);
  for (const float target : targets) ++counts[label_index(target)];
  std::vector<std::size_t> by_count(classes);
  std::iota(by_count.begin(), by_count.end(), 0);
  std::ranges::stable_sort(by_count, std::greater{}, [&](std::size_t c) { return counts[c]; });
  const std::size_t kept = classes == 2 ? 1 : std::min(classes, most_classes);
  std::vector<std::vector<float>> all;
  for (const std::size_t chosen : std::span(by_count).first(kept)) {
    std::vector<float>& is_chosen = all.emplace_back();
    for (const float target : targets) is_chosen.push_back(label_index(target) == chosen ? 1 : 0);
  }
  return all;
}

}  // namespace lasius::detail
