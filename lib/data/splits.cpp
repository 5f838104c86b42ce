#include "data/splits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/random.hpp"

namespace lasius::detail {

RowGroups::RowGroups(const Dataset& data, Rows rows, std::uint64_t key)
    : target_(&data.target()), rows_(rows.begin(), rows.end()) {
  const Column* column = data.roles().group.empty() ? nullptr : &data.column(data.roles().group);
  const auto identity = [&](std::size_t row) {
    const bool grouped = column != nullptr && !std::isnan(column->values[row]);
    return std::pair(grouped, grouped ? column->values[row] : static_cast<double>(row));
  };
  std::ranges::stable_sort(rows_, std::less{}, identity);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i == 0 || identity(rows_[i]) != identity(rows_[i - 1])) groups_.push_back({i, 0});
    ++groups_.back().count;
  }
  Random(key).shuffle(groups_);
  std::ranges::stable_sort(groups_, std::less{}, [&](const Group& group) {
    return std::pair(rows_.size() - group.count, class_of(rows_[group.first]));
  });
}

std::size_t RowGroups::class_of(std::size_t row) const {
  return target_->type == ColumnType::numeric ? 0 : label_index(target_->values[row]);
}

std::vector<std::size_t> RowGroups::deal(std::size_t folds) const {
  std::vector<double> totals(encoded_width(*target_));
  for (const std::size_t row : rows_) ++totals[class_of(row)];
  std::vector<double> counts(totals.size() * folds);
  std::vector<std::size_t> sizes(folds);
  std::vector<std::size_t> dealt;
  for (const Group& group : groups_) {
    // The group goes where its classes are scarcest, and then to the smallest fold.
    const auto crowding = [&](std::size_t fold) {
      double share = 0;
      for (const std::size_t row : rows_of(group)) {
        share += counts[class_of(row) * folds + fold] / totals[class_of(row)];
      }
      return std::pair(share, sizes[fold]);
    };
    std::size_t best = 0;
    for (std::size_t fold = 1; fold < folds; ++fold) {
      if (crowding(fold) < crowding(best)) best = fold;
    }
    for (const std::size_t row : rows_of(group)) ++counts[class_of(row) * folds + best];
    sizes[best] += group.count;
    dealt.push_back(best);
  }
  return dealt;
}

Split RowGroups::split(const std::vector<std::size_t>& dealt, std::size_t fold) const {
  Split split;
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    std::vector<std::size_t>& side = dealt[g] == fold ? split.test : split.train;
    for (const std::size_t row : rows_of(groups_[g])) side.push_back(row);
  }
  std::ranges::sort(split.train);
  std::ranges::sort(split.test);
  return split;
}

}  // namespace lasius::detail
