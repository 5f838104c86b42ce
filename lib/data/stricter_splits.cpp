#include "data/stricter_splits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/random.hpp"
#include "data/sparse.hpp"
#include "data/text/column_names.hpp"
#include "data/text/times.hpp"
#include "data/timeline.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t fewest_split_rows = 40;

/// The spread of some rows' targets, where a class is a 1 among zeros.
class TargetSpread {
 public:
  void add(double target, bool is_class) {
    const double value = is_class ? 1 : target;
    ++rows_;
    sums_[is_class ? target : 0] += value;
    squares_ += value * value;
  }

  /// Of the deviations from the mean.
  [[nodiscard]] double squares() const {
    double left = squares_;
    for (const auto& entry : sums_) left -= entry.second * entry.second / rows_;
    return left;
  }

 private:
  double rows_ = 0;
  double squares_ = 0;
  std::map<double, double> sums_;  ///< By class.
};

/// The share of the target's variance that these groups of rows explain, beyond chance.
double explained_by(std::span<const std::size_t> group_of_row, std::span<const double> targets,
                    bool are_classes) {
  TargetSpread all;
  std::vector<TargetSpread> groups(group_of_row.back() + 1);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    all.add(targets[i], are_classes);
    groups[group_of_row[i]].add(targets[i], are_classes);
  }
  double within = 0;
  for (const TargetSpread& spread : groups) within += spread.squares();
  const auto rows = static_cast<double>(targets.size());
  return 1 - within / (rows - static_cast<double>(groups.size())) / (all.squares() / (rows - 1));
}

/// Rows in the order of a column.
struct RankedRows {
  std::vector<std::size_t> ranks;  ///< Of their cells among the column's distinct ones.
  std::vector<double> targets;
};

/// Empty unless the cells are whole.
RankedRows ranked_by(const Column& column, const Column& target, Rows rows) {
  std::vector<std::pair<double, double>> by_id;
  for (const std::size_t row : rows) {
    const double id = column.values[row];
    if (std::isnan(id)) continue;
    if (id != std::floor(id)) return {};
    by_id.emplace_back(id, target.values[row]);
  }
  std::ranges::sort(by_id);
  std::vector<std::size_t> ranks;
  std::vector<double> targets;
  for (std::size_t i = 0; i < by_id.size(); ++i) {
    ranks.push_back(i == 0 ? 0 : ranks.back() + (by_id[i].first > by_id[i - 1].first ? 1 : 0));
    targets.push_back(by_id[i].second);
  }
  return {std::move(ranks), std::move(targets)};
}

/// How much a column is like ids that a model could learn by heart: the share of the target's
/// variance that it explains, and 1 more if its name says so. It is 0 if it is none.
double likeness_to_ids(const Column& column, const Dataset& data, Rows rows) {
  constexpr std::size_t fewest_named_ids = 8;
  constexpr std::size_t fewest_other_ids = 30;
  constexpr double fewest_rows_an_id = 1.25;
  constexpr double least_explained = 0.3;
  constexpr std::size_t most_unnamed_rows = 10'000;
  const bool is_named = is_named_as_subject(column.name);
  const bool has_numbers = column.holds_numbers();
  const bool may_be_ids =
      column.labels.size() >= fewest_other_ids || (has_numbers && !column.is_time());
  if (column.values.empty() || !(is_named || may_be_ids)) return 0;
  if (!is_named && has_numbers) rows = rows.first(std::min(rows.size(), most_unnamed_rows));

  const Column& target = data.target();
  auto [ranks, targets] = ranked_by(column, target, rows);
  const std::size_t ids = ranks.empty() ? 0 : ranks.back() + 1;
  if (ids < (is_named ? fewest_named_ids : fewest_other_ids)) return 0;
  if (static_cast<double>(ranks.size()) < fewest_rows_an_id * static_cast<double>(ids)) return 0;

  const bool are_classes = !target.holds_numbers();
  const double explained = explained_by(ranks, targets, are_classes);
  if (is_named) return 1 + std::fmax(explained, 0);
  // With few rows for each id, chance alone moves the share by this standard error.
  const auto count = static_cast<double>(ranks.size());
  const auto groups = static_cast<double>(ids);
  const double standard_error = std::sqrt(2 * (groups - 1) / ((count - groups) * (count + 1)));
  if (!(explained - 2 * standard_error > least_explained)) return 0;
  // Neighbouring amounts have like targets, and neighbouring ids do not.
  constexpr std::size_t neighbours = 3;
  constexpr double most_kept_share = 0.6;
  for (std::size_t& rank : ranks) rank /= neighbours;
  return !has_numbers || explained_by(ranks, targets, are_classes) < most_kept_share * explained
             ? explained
             : 0;
}

/// Of several, such as those of a birth and a visit, the latest are the rows' own. Null if none.
const Column* latest_dates(const Dataset& data) {
  const Column* dates = nullptr;
  double latest = -HUGE_VAL;
  for (const Column* column : input_columns(data)) {
    const bool has_numbers = column->holds_numbers() && !column->values.empty();
    if (!column->is_time() && !(has_numbers && is_named_as_date(column->name))) continue;
    double mean = 0;
    double count = 0;
    for (const double time : column->values) {
      if (!std::isnan(time)) mean += (time - mean) / ++count;
    }
    const bool is_time_of_day = column->is_time() && mean >= 0 && mean <= seconds_in_day;
    if (is_time_of_day || mean <= latest) continue;
    dates = column;
    latest = mean;
  }
  return dates;
}

}  // namespace

ColumnSplits splits_by_ids(const Dataset& data, std::size_t folds, std::uint64_t seed) {
  constexpr std::uint64_t id_stream = 0x1d5;
  const Roles& roles = data.roles();
  const std::vector<std::size_t> rows = rows_with_weight(data, all_rows(data));
  if (!roles.group.empty() || rows.size() < fewest_split_rows) return {};
  const Column* ids = nullptr;
  double greatest = 0;
  for (const Column& column : stored_columns(data)) {
    if (column.name == roles.target || column.name == roles.weight || column.name == roles.order)
      continue;
    const double likeness = likeness_to_ids(column, data, rows);
    if (likeness > greatest) ids = &column;
    greatest = std::max(greatest, likeness);
  }
  if (ids == nullptr) return {};

  const RowGroups groups(data, ids, rows, stream_key(seed, id_stream));
  const std::vector<std::size_t> assigned = groups.assign(id_folds);
  ColumnSplits found{ids->name};
  for (std::size_t fold = 0; fold < folds; ++fold)
    found.splits.push_back(groups.split(assigned, fold));
  return found;
}

ColumnSplits splits_by_time(const Dataset& data) {
  constexpr double latest_share = 0.2;
  constexpr std::size_t fewest_times = 5;
  const Column* dates = has_order(data) ? nullptr : latest_dates(data);
  if (dates == nullptr) return {};
  std::vector<std::size_t> rows = rows_with_weight(data, all_rows(data));
  std::erase_if(rows, [&](std::size_t row) { return std::isnan(dates->values[row]); });
  if (rows.size() < fewest_split_rows) return {};
  const Timeline timeline(*dates, rows);
  if (timeline.size() < fewest_times) return {};
  return {dates->name, {timeline.split(latest_share, 1, 0)}};
}

}  // namespace lasius::detail
