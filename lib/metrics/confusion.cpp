#include "metrics/confusion.hpp"

#include <numeric>

namespace lasius::detail {
namespace {

// A class's size is a mix of the weight of its rows and of the rows predicted as it. With these
// shares of the second, hits / size is its recall or its F1.
constexpr double share_for_recall = 0;
constexpr double share_for_f1 = 0.5;

double size_of_class(const Confusion& confusion, std::size_t c, double predicted_share) {
  double size = 0;
  for (std::size_t other = 0; other < confusion.classes; ++other) {
    const double actual = confusion.at(c, other);
    const double predicted = confusion.at(other, c);
    size += (1 - predicted_share) * actual + predicted_share * predicted;
  }
  return size;
}

/// The mean over the classes of hits / size. Classes of size 0 are passed over.
double mean_hit_rate(const Confusion& confusion, double predicted_share) {
  double sum = 0;
  double counted = 0;
  for (std::size_t c = 0; c < confusion.classes; ++c) {
    const double size = size_of_class(confusion, c, predicted_share);
    if (size == 0) continue;
    sum += confusion.at(c, c) / size;
    ++counted;
  }
  return sum / counted;
}

double f1_of_class(const Confusion& confusion, std::size_t c) {
  const double size = size_of_class(confusion, c, share_for_f1);
  return size > 0 ? confusion.at(c, c) / size : 0;
}

}  // namespace

double Confusion::accuracy() const {
  double hits = 0;
  for (std::size_t c = 0; c < classes; ++c) hits += at(c, c);
  return hits / std::accumulate(cells.begin(), cells.end(), 0.0);
}

double Confusion::balanced_accuracy() const { return mean_hit_rate(*this, share_for_recall); }

double Confusion::mean_cost(const Costs& costs) const {
  double sum = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) sum += cells[i] * costs[i / classes][i % classes];
  return sum / std::accumulate(cells.begin(), cells.end(), 0.0);
}

double Confusion::shortfall(Metric metric, const Goal& goal) const {
  if (!goal.costs.empty()) return mean_cost(goal.costs);
  switch (metric) {
    case Metric::balanced_accuracy: return 1 - balanced_accuracy();
    case Metric::f1: return 1 - (goal.positive ? f1_of_class(*this, *goal.positive) : macro_f1());
    case Metric::roc_auc:
    case Metric::accuracy:
    case Metric::loss: break;
  }
  return 1 - accuracy();
}

double Confusion::macro_f1() const { return mean_hit_rate(*this, share_for_f1); }

}  // namespace lasius::detail
