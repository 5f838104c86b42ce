#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/checks.hpp"
#include "lasius/evaluation.hpp"

namespace lasius {
namespace {

constexpr std::size_t most_exact_pairs = 100;

/// From 1 for the least. Equal values share the mean of their ranks.
std::vector<double> ranks_of(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  std::vector<double> ranks;
  for (const double value : values) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin()) + 1) /
                    2);
  }
  return ranks;
}

/// The chance that these ranks, each kept on the toss of a coin, sum to at most `limit`.
double lower_tail(const std::vector<double>& ranks, double limit) {
  if (ranks.size() > most_exact_pairs) {
    const double mean = std::accumulate(ranks.begin(), ranks.end(), 0.0) / 2;
    const double variance = std::inner_product(ranks.begin(), ranks.end(), ranks.begin(), 0.0) / 4;
    return std::erfc((mean - limit) / std::sqrt(2 * variance)) / 2;
  }
  std::vector<double> chances(static_cast<std::size_t>(2 * limit) + 1);  // of each sum, in halves
  chances.front() = 1;
  for (const double rank : ranks) {
    const auto halves = static_cast<std::size_t>(2 * rank);
    for (std::size_t sum = chances.size(); sum-- > 0;) {
      chances[sum] = (chances[sum] + (sum >= halves ? chances[sum - halves] : 0)) / 2;
    }
  }
  return std::accumulate(chances.begin(), chances.end(), 0.0);
}

double signed_rank_test(const std::vector<double>& one, const std::vector<double>& other) {
  std::vector<double> sizes;
  std::vector<bool> positive;
  for (std::size_t t = 0; t < one.size(); ++t) {
    if (one[t] == other[t]) continue;
    sizes.push_back(std::abs(one[t] - other[t]));
    positive.push_back(one[t] > other[t]);
  }
  const std::vector<double> ranks = ranks_of(sizes);
  const double above = std::inner_product(ranks.begin(), ranks.end(), positive.begin(), 0.0);
  const double below = std::accumulate(ranks.begin(), ranks.end(), 0.0) - above;
  return std::min(2 * lower_tail(ranks, std::min(above, below)), 1.0);
}

}  // namespace

std::vector<Standing> compare(const std::vector<std::vector<double>>& errors) {
  detail::require(!errors.empty() && !errors.front().empty(), "the number of errors", 0,
                  "at least 1");
  const std::size_t tables = errors.front().size();
  for (const std::vector<double>& method : errors) {
    detail::require(method.size() == tables, "the number of a method's errors", method.size(),
                    "the same for all methods");
    for (const double error : method)
      detail::require(std::isfinite(error), "an error", error, "finite");
  }
  std::vector<Standing> standings(errors.size());
  for (std::size_t t = 0; t < tables; ++t) {
    std::vector<double> column;
    column.reserve(errors.size());
    for (const std::vector<double>& method : errors) column.push_back(method[t]);
    const std::vector<double> ranks = ranks_of(column);
    const double least = std::ranges::min(column);
    for (std::size_t m = 0; m < errors.size(); ++m) {
      standings[m].mean_rank += ranks[m] / static_cast<double>(tables);
      if (column[m] == least)
        standings[m].wins += 1 / static_cast<double>(std::ranges::count(column, least));
    }
  }
  for (std::size_t m = 0; m < errors.size(); ++m) {
    for (const auto& rival : errors)
      standings[m].p_values.push_back(signed_rank_test(errors[m], rival));
  }
  return standings;
}

}  // namespace lasius
