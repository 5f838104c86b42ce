#include "learners/common/held_out.hpp"

#include <algorithm>
#include <map>

#include "core/norm.hpp"
#include "core/random.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {
namespace {

constexpr std::uint64_t split_stream = ~std::uint64_t{0};  // no search has this number

/// The folds share the latest rows, so that even the first has most of the past to learn from.
std::vector<Split> ordered_splits(const Timeline& timeline, std::size_t count) {
  constexpr double share_of_lone_fold = 0.25;
  constexpr double share_of_folds = 0.4;
  count = std::min(count, timeline.size() - 1);
  std::vector<Split> splits;
  splits.reserve(count);
  for (std::size_t fold = 0; fold < count; ++fold) {
    splits.push_back(timeline.split(count == 1 ? share_of_lone_fold : share_of_folds, count, fold));
  }
  return splits;
}

}  // namespace

std::vector<Split> validation_splits(const Dataset& data, Rows rows, std::uint64_t seed,
                                     std::size_t parts, std::size_t count) {
  if (validation_rows_in(data) > 0) return {{{rows.begin(), rows.end()}, own_split(data).test}};
  if (count == 0) return {};
  if (has_order(data)) return ordered_splits(Timeline(data, rows), count);
  const RowGroups groups(data, rows, stream_key(seed, split_stream));
  parts = std::min(parts, groups.size());
  if (parts < 2) return {};
  const std::vector<std::size_t> fold_of_group = groups.assign(parts);
  std::vector<Split> splits;
  splits.reserve(parts);
  for (std::size_t fold = 0; fold < std::min(parts, count); ++fold) {
    splits.push_back(groups.split(fold_of_group, fold));
  }
  return splits;
}

RowParts::RowParts(const Dataset& data, Rows rows, std::uint64_t seed)
    : table_rows_(data.rows()), rows_(rows), key_(stream_key(seed, split_stream)) {
  constexpr std::size_t most_stratified_rows = 60'000;
  const bool has_groups = !data.roles().group.empty();
  if (has_order(data)) {
    timeline_.emplace(data, rows);
  } else if (has_groups || rows.size() <= most_stratified_rows) {
    groups_.emplace(data, rows, key_);
  }
}

std::size_t RowParts::most() const {
  if (timeline_) return timeline_->size();
  return groups_ ? groups_->size() : rows_.size();
}

std::vector<std::uint8_t> RowParts::assign(std::size_t parts) const {
  parts = std::min(parts, most());
  if (parts < 2) return {};
  std::vector<std::size_t> part_of_row;
  if (groups_) part_of_row = groups_->folds_of_rows(groups_->assign(parts), table_rows_);
  if (timeline_) part_of_row = timeline_->periods_of_rows(parts, table_rows_);
  std::vector<std::uint8_t> in_order;
  in_order.reserve(rows_.size());
  for (const std::size_t row : rows_) {
    const std::size_t part =
        part_of_row.empty() ? Random(key_ + row).below(parts) : part_of_row[row];
    in_order.push_back(static_cast<std::uint8_t>(part));
  }
  return in_order;
}

std::vector<std::size_t> ScoredSample::of(Rows rows) const {
  std::vector<std::size_t> sample(rows.begin(), rows.end());
  std::erase_if(sample, [&](std::size_t row) { return !has(row); });
  return sample;
}

void HeldOut::add(Rows more_rows, std::span<const double> more_outputs) {
  rows.insert(rows.end(), more_rows.begin(), more_rows.end());
  outputs.insert(outputs.end(), more_outputs.begin(), more_outputs.end());
}

HeldOut HeldOut::averaged() const {
  const std::size_t width = outputs.size() / rows.size();
  std::map<std::size_t, std::vector<std::size_t>> places_of_row;
  for (std::size_t i = 0; i < rows.size(); ++i) places_of_row[rows[i]].push_back(i);
  HeldOut means;
  for (const auto& [row, places] : places_of_row) {
    means.rows.push_back(row);
    for (std::size_t k = 0; k < width; ++k) {
      double& mean = means.outputs.emplace_back();
      for (const std::size_t i : places)
        mean += outputs[i * width + k] / static_cast<double>(places.size());
    }
  }
  return means;
}

double HeldOut::error(const Dataset& data, const Criterion& criterion,
                      const Outputs& target_scale) const {
  const RowWeights weights(data);
  const Column& target = data.target();
  const std::size_t classes = target.labels.size();
  double sum = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double actual = target.values[rows[i]];
    const double weight = weights[rows[i]] * criterion.class_weight(actual);
    if (classes == 0) sum += weight * target_scale.error_of(outputs[i], actual);
    for (std::size_t k = 0; k < classes; ++k) {
      const double miss = outputs[i * classes + k] - static_cast<double>(k == label_index(actual));
      sum += weight * miss * miss;
    }
  }
  return sum;
}

std::vector<double> HeldOut::losses(const Dataset& data, const Criterion& criterion,
                                    const Outputs& target_scale) const {
  const RowWeights weights(data);
  const Column& target = data.target();
  const std::size_t classes = target.labels.size();
  std::vector<double> all;
  all.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double actual = target.values[rows[i]];
    const double loss = classes == 0 ? target_scale.error_of(outputs[i], actual)
                                     : surprise_at(std::span(outputs).subspan(i * classes, classes),
                                                   label_index(actual));
    all.push_back(weights[rows[i]] * criterion.class_weight(actual) * loss);
  }
  return all;
}

Lead::Lead(std::span<const double> own_losses, std::span<const double> other_losses) {
  for (std::size_t i = 0; i < own_losses.size(); ++i) amount += other_losses[i] - own_losses[i];
  const double mean = amount / static_cast<double>(own_losses.size());
  Norm deviations;
  for (std::size_t i = 0; i < own_losses.size(); ++i)
    deviations.add(other_losses[i] - own_losses[i] - mean, 1);
  standard_error = deviations.root();
}

Validation HeldOut::validation(const Dataset& data, Rows training_rows, const Goal& goal) const {
  return {.metrics = measure(data, rows, outputs, goal).metrics,
          .baseline = measure_baseline(data, training_rows, rows, goal),
          .rows = rows.size(),
          .held_out = true};
}

}  // namespace lasius::detail
