#include "data/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {

Timeline::Timeline(const Column& order, Rows rows) : rows_(rows.begin(), rows.end()) {
  const auto time_of = [&](std::size_t row) { return order.values[row]; };
  const auto undated = std::ranges::count_if(
      rows, [](double time) { return std::isnan(time); }, time_of);
  if (undated > 0) {
    fail("the order column {} has a gap in {} of the rows, which then have no place in time",
         in_quotes(order.name), undated);
  }
  std::ranges::stable_sort(rows_, {}, time_of);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i == 0 || time_of(rows_[i]) != time_of(rows_[i - 1])) starts_.push_back(i);
  }
  starts_.push_back(rows_.size());
}

std::vector<std::size_t> Timeline::boundaries(double share, std::size_t folds) const {
  std::vector<std::size_t> found;
  std::size_t time = 0;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    const double later = share * static_cast<double>(folds - fold) / static_cast<double>(folds);
    const auto wanted =
        static_cast<std::size_t>(std::round((1 - later) * static_cast<double>(rows_.size())));
    const auto next =
        static_cast<std::size_t>(std::ranges::lower_bound(starts_, wanted) - starts_.begin());
    // Every period, and the past before the first, gets at least one time.
    time = std::clamp(next, time + 1, size() - (folds - fold));
    found.push_back(starts_[time]);
  }
  found.push_back(rows_.size());
  return found;
}

Split Timeline::split(double share, std::size_t folds, std::size_t fold) const {
  const std::vector<std::size_t> cuts = boundaries(share, folds);
  const Rows past = Rows(rows_).first(cuts[fold]);
  const Rows period = Rows(rows_).subspan(cuts[fold], cuts[fold + 1] - cuts[fold]);
  Split split{{past.begin(), past.end()}, {period.begin(), period.end()}};
  std::ranges::sort(split.train);
  std::ranges::sort(split.test);
  return split;
}

std::vector<std::size_t> Timeline::periods_of_rows(std::size_t periods,
                                                   std::size_t table_rows) const {
  const std::size_t folds = periods - 1;
  const std::vector<std::size_t> cuts = boundaries(share_of_later_periods(folds), folds);
  std::vector<std::size_t> period_of_row(table_rows);
  std::size_t period = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i == cuts[period]) ++period;
    period_of_row[rows_[i]] = period;
  }
  return period_of_row;
}

}  // namespace lasius::detail
