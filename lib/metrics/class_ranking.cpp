#include "metrics/class_ranking.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "data/columns.hpp"

namespace lasius::detail {
namespace {

/// A binary search without branches, since half of those of std::lower_bound are mispredicted.
std::size_t count_above(std::span<const double> falling, double value) {
  std::size_t first = 0;
  for (std::size_t left = falling.size(); left > 1; left -= left / 2) {
    first += static_cast<std::size_t>(falling[first + left / 2] > value) * (left / 2);
  }
  return first + static_cast<std::size_t>(falling[first] > value);
}

}  // namespace

ClassRanking::ClassRanking(std::span<const RankedRow> rows) {
  std::vector<RankedRow> positive_rows;
  for (const RankedRow& row : rows) {
    if (row.is_positive && row.weight > 0) positive_rows.push_back(row);
  }
  std::ranges::sort(positive_rows, std::greater{}, &RankedRow::probability);
  for (const RankedRow& row : positive_rows) {
    if (steps_.empty() || steps_.back().probability != row.probability) {
      steps_.push_back({row.probability});
    }
    steps_.back().positives += row.weight;
    positives_ += row.weight;
  }

  for (const Step& step : steps_) probabilities_.push_back(step.probability);
  for (const RankedRow& row : rows) {
    if (!row.is_positive) add_negative(row.probability, row.weight);
  }
}

void ClassRanking::add_negative(double probability, double weight) {
  negatives_ += weight;
  if (steps_.empty() || probability < probabilities_.back()) return;
  Step& step = steps_[count_above(probabilities_, probability)];
  if (step.probability == probability) {
    step.tied_negatives += weight;
  } else {
    step.higher_negatives += weight;
    step.least_higher = std::min(step.least_higher, probability);
  }
}

double ClassRanking::roc_auc() const {
  if (positives_ == 0 || negatives_ == 0) return gap;
  double false_positives = 0;
  double lost_pairs = 0;
  for (const Step& step : steps_) {
    false_positives += step.higher_negatives;
    lost_pairs += step.positives * (false_positives + step.tied_negatives / 2);
    false_positives += step.tied_negatives;
  }
  return 1 - lost_pairs / (positives_ * negatives_);
}

double ClassRanking::average_precision() const {
  if (positives_ == 0) return gap;
  double true_positives = 0;
  double false_positives = 0;
  double sum = 0;
  for (const Step& step : steps_) {
    true_positives += step.positives;
    false_positives += step.higher_negatives + step.tied_negatives;
    sum += step.positives * true_positives / (true_positives + false_positives);
  }
  return sum / positives_;
}

std::vector<Cut> ClassRanking::cuts() const {
  constexpr double least_distance = 0.004;  // in recall and false positive rate together
  if (positives_ == 0 || negatives_ == 0) return {};
  std::vector<Cut> found;
  const auto add = [&](double threshold, double true_positives, double false_positives) {
    const Cut cut{.threshold = threshold,
                  .recall = true_positives / positives_,
                  .precision = true_positives / (true_positives + false_positives),
                  .false_positive_rate = false_positives / negatives_};
    const auto progress = [](const Cut& at) { return at.recall + at.false_positive_rate; };
    const bool last_adds_little =
        found.size() > 1 && progress(cut) - progress(found[found.size() - 2]) < least_distance;
    if (last_adds_little) found.pop_back();
    found.push_back(cut);
  };
  double true_positives = 0;
  double false_positives = 0;
  for (const Step& step : steps_) {
    false_positives += step.higher_negatives;
    if (step.higher_negatives > 0) add(step.least_higher, true_positives, false_positives);
    true_positives += step.positives;
    false_positives += step.tied_negatives;
    add(step.probability, true_positives, false_positives);
  }
  add(0, positives_, negatives_);
  return found;
}

void RankingMean::add(const ClassRanking& ranking) {
  const double roc_auc = ranking.roc_auc();
  if (std::isnan(roc_auc)) return;
  ++classes_;
  auc_sum_ += roc_auc;
  precision_sum_ += ranking.average_precision();
}

double RankingMean::roc_auc() const { return classes_ > 0 ? auc_sum_ / classes_ : gap; }

double RankingMean::average_precision() const {
  return classes_ > 0 ? precision_sum_ / classes_ : gap;
}

void Calibration::add(const RankedRow& row) {
  by_slice_[static_cast<std::size_t>(row.probability * slices)] +=
      {row.weight, row.weight * row.probability, row.is_positive ? row.weight : 0};
  ++rows_;
}

std::vector<CalibrationBin> Calibration::bins() const {
  constexpr double most_bins = 10;
  constexpr double least_rows_a_bin = 10;  // of the rarer kind

  Sums all;
  for (const Sums& slice : by_slice_) all += slice;
  const auto [total, expected, observed] = all;
  const bool positives_are_rarer = expected <= total / 2;
  const double rarer = positives_are_rarer ? expected : total - expected;
  const double rarer_rows = rarer / total * static_cast<double>(rows_);
  const double bin_count = std::clamp(std::floor(rarer_rows / least_rows_a_bin), 2.0, most_bins);

  std::vector<Sums> bins(static_cast<std::size_t>(bin_count));
  double passed = 0;
  for (const Sums& slice : by_slice_) {
    const double own = positives_are_rarer ? slice.expected : slice.weight - slice.expected;
    const double place = rarer > 0 ? (passed + own / 2) / rarer * bin_count : 0;
    bins[static_cast<std::size_t>(std::clamp(place, 0.0, bin_count - 1))] += slice;
    passed += own;
  }
  std::vector<CalibrationBin> calibration;
  for (const Sums& bin : bins) {
    if (bin.weight == 0) continue;
    calibration.push_back({bin.expected / bin.weight, bin.observed / bin.weight});
  }
  return calibration;
}

}  // namespace lasius::detail
