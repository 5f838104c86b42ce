#include "data/splits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/random.hpp"

namespace lasius::detail {

std::vector<std::size_t> rows_with_weight(const Dataset& data, Rows rows) {
  const RowWeights weights(data);
  std::vector<std::size_t> kept(rows.begin(), rows.end());
  std::erase_if(kept, [&](std::size_t row) { return weights[row] == 0; });
  return kept;
}

Split own_split(const Dataset& data) {
  const std::vector<std::size_t> all = all_rows(data);
  const std::size_t kept_back = validation_rows_in(data);
  return {rows_with_weight(data, Rows(all).first(all.size() - kept_back)),
          rows_with_weight(data, Rows(all).last(kept_back))};
}

RowGroups::RowGroups(const Dataset& data, Rows rows, std::uint64_t key)
    : RowGroups(data, data.roles().group.empty() ? nullptr : &data.column(data.roles().group), rows,
                key) {}

RowGroups::RowGroups(const Dataset& data, const Column* column, Rows rows, std::uint64_t key)
    : target_(&data.target()), rows_(rows.begin(), rows.end()) {
  if (target_->holds_numbers() && !rows.empty()) {
    std::vector<double> targets;
    for (const std::size_t row : rows) targets.push_back(target_->values[row]);
    // More strata would balance the folds more finely, but leave a small table few rows in each.
    constexpr std::size_t strata = 5;
    for (std::size_t stratum = 1; stratum < strata; ++stratum) {
      const auto quintile =
          targets.begin() + static_cast<std::ptrdiff_t>(stratum * targets.size() / strata);
      std::ranges::nth_element(targets, quintile);
      quintiles_.push_back(*quintile);
    }
  }
  const auto identity = [&](std::size_t row) {
    const bool grouped = column != nullptr && !std::isnan(column->values[row]);
    return std::pair(grouped, grouped ? column->values[row] : static_cast<double>(row));
  };
  if (!std::ranges::is_sorted(rows_, std::less{}, identity))
    std::ranges::stable_sort(rows_, std::less{}, identity);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i == 0 || identity(rows_[i]) != identity(rows_[i - 1]))
      groups_.push_back({i, 0, class_of(rows_[i])});
    ++groups_.back().count;
  }
  Random(key).shuffle(groups_);
  std::ranges::stable_sort(groups_, std::less{}, [&](const Group& group) {
    return std::pair(rows_.size() - group.count, group.first_class);
  });
}

std::size_t RowGroups::class_of(std::size_t row) const {
  const double target = target_->values[row];
  if (!target_->holds_numbers()) return label_index(target);
  return static_cast<std::size_t>(std::ranges::upper_bound(quintiles_, target) -
                                  quintiles_.begin());
}

std::vector<std::size_t> RowGroups::assign(std::size_t folds) const {
  std::vector<double> totals(output_count(*target_) + quintiles_.size());
  for (const std::size_t row : rows_) ++totals[class_of(row)];
  std::vector<double> counts(totals.size() * folds);
  std::vector<std::size_t> sizes(folds);
  std::vector<std::size_t> fold_of_group;
  std::vector<std::pair<double, std::size_t>> crowding(folds);
  for (const Group& group : groups_) {
    // The group goes where its classes are scarcest, and then to the smallest fold.
    for (std::size_t fold = 0; fold < folds; ++fold) crowding[fold] = {0, sizes[fold]};
    for (const std::size_t row : rows_of(group)) {
      const std::size_t own = class_of(row);
      for (std::size_t fold = 0; fold < folds; ++fold)
        crowding[fold].first += counts[own * folds + fold] / totals[own];
    }
    const auto best =
        static_cast<std::size_t>(std::ranges::min_element(crowding) - crowding.begin());
    for (const std::size_t row : rows_of(group)) ++counts[class_of(row) * folds + best];
    sizes[best] += group.count;
    fold_of_group.push_back(best);
  }
  return fold_of_group;
}

Split RowGroups::split(const std::vector<std::size_t>& fold_of_group, std::size_t fold) const {
  Split split;
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    std::vector<std::size_t>& side = fold_of_group[g] == fold ? split.test : split.train;
    for (const std::size_t row : rows_of(groups_[g])) side.push_back(row);
  }
  std::ranges::sort(split.train);
  std::ranges::sort(split.test);
  return split;
}

std::vector<std::size_t> RowGroups::folds_of_rows(const std::vector<std::size_t>& fold_of_group,
                                                  std::size_t table_rows) const {
  std::vector<std::size_t> folds(table_rows);
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    for (const std::size_t row : rows_of(groups_[g])) folds[row] = fold_of_group[g];
  }
  return folds;
}

Split RowGroups::hold_out(double share) const {
  constexpr std::size_t training_side = 0;
  constexpr std::size_t test_side = 1;
  // The groups are in order of class, so taking one whenever the test side falls short by half of
  // it gives each class its share.
  std::vector<std::size_t> sides;
  double shortfall = 0;
  for (const Group& group : groups_) {
    const auto rows = static_cast<double>(group.count);
    shortfall += share * rows;
    const bool is_tested = shortfall >= rows / 2;
    sides.push_back(is_tested ? test_side : training_side);
    if (is_tested) shortfall -= rows;
  }
  const bool one_side_is_empty = std::ranges::min(sides) == std::ranges::max(sides);
  if (one_side_is_empty) sides.back() = sides.back() == test_side ? training_side : test_side;
  return split(sides, test_side);
}

Split RowGroups::resample(std::uint64_t key) const {
  Random random(key);
  std::vector<std::size_t> draws;
  while (std::ranges::count(draws, 0) == 0) {
    draws.assign(size(), 0);
    for (std::size_t draw = 0; draw < size(); ++draw) ++draws[random.below(size())];
  }
  Split drawn = split(draws, 0);
  for (std::size_t g = 0; g < size(); ++g) {
    const Rows rows = rows_of(groups_[g]);
    for (std::size_t copy = 1; copy < draws[g]; ++copy)
      drawn.train.insert(drawn.train.end(), rows.begin(), rows.end());
  }
  return drawn;
}

}  // namespace lasius::detail
